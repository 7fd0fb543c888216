package uno;

import java.util.List;

/** One decision, with all that the seat may know. */
public final class Turn {
  public enum Decision { TURN, DRAWN_CARD, PENALTY, CATCH, SWAP, JUMP_IN }

  private final Message call, turn;
  private final Rules rules;
  private final List<Move> legal;
  private final List<Card> hand;
  private final List<Integer> handSizes;

  Turn(Message call, Rules rules, Message turn) {
    this.call = call;
    this.rules = rules;
    this.turn = turn;
    legal = turn.numbers(6, Move::new);
    hand = turn.numbers(7, Card::of);
    handSizes = turn.numbers(8, size -> size);
  }

  /** Plays come first. Among the other moves, the first is the ordinary answer. */
  public List<Move> legal() { return legal; }

  public Decision decision() { return Decision.values()[turn.number(5) - 1]; }

  public List<Card> hand() { return hand; }

  /** How many cards of that colour you hold. */
  public int countOf(Color color) {
    int count = 0;
    for (Card card : hand) {
      count += card.color() == color ? 1 : 0;
    }
    return count;
  }

  public Card top() { return Card.of(turn.number(9)); }

  /** The colour in force, which a wild on top has named. */
  public Color color() { return Color.of(turn.number(10)); }

  public int seat() { return call.number(3); }

  public int seats() { return call.number(2); }

  public int nextSeat() { return Math.floorMod(seat() + (turn.number(11) != 0 ? 1 : -1), seats()); }

  public int handSize(int seat) { return handSizes.get(seat); }

  public int drawPileSize() { return turn.number(12); }

  public int pendingDraw() { return turn.number(13); }

  public List<Integer> scores() { return turn.numbers(14, score -> score); }

  public Rules rules() { return rules; }

  /** Counts from 1 within the game. When it changes, forget the cards that you have seen. */
  public int round() { return turn.number(3); }

  /** What happened in this round since you were last asked. */
  public List<Event> events() { return turn.messages(15).stream().map(Event::of).toList(); }

  /** Seed your random choices with this, and your games can be repeated. */
  public long seed() { return turn.bits(2); }

  /** The CPU seconds that each decision earns. */
  public double increment() {
    List<Message> clock = call.messages(4);
    return clock.isEmpty() ? Double.POSITIVE_INFINITY : Double.longBitsToDouble(clock.get(0).bits(2));
  }

  @Override
  public String toString() {
    return decision() + ", top " + top() + ", hand " + hand + ", legal " + legal;
  }
}
