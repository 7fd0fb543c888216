import java.io.IOException;
import uno.Bot;
import uno.Card;
import uno.Move;
import uno.Rules;
import uno.Server;
import uno.Turn;

/** Holds its wilds, plays to its longest colour, and attacks a seat that is about to go out. */
public class MyBot implements Bot {
  public static void main(String[] arguments) throws IOException {
    Server.serve(MyBot::new); // one for each game, so its fields can remember things
  }

  @Override
  public Move decide(Turn turn) {
    Move best = turn.legal().get(0); // the ordinary answer: accept a penalty, catch a missed UNO
    for (Move move : turn.legal()) {
      if (worth(move, turn) > worth(best, turn)) {
        best = move;
      }
    }
    return best;
  }

  /** Higher is better. */
  private double worth(Move move, Turn turn) {
    if (turn.decision() == Turn.Decision.SWAP) {
      return move.swapWith() < 0 ? 0.5 - turn.hand().size() : -turn.handSize(move.swapWith());
    }
    Card card = move.card();
    if (card == null) {
      return -1000;
    }
    double worth = turn.countOf(move.color()) + card.points() / 100.0;
    if (card.isWild()) {
      worth -= 100 + card.symbol().ordinal();
    }
    boolean threatened = turn.handSize(turn.nextSeat()) <= 2;
    return threatened ? worth + 1000 * attack(card, turn) : worth;
  }

  private int attack(Card card, Turn turn) {
    boolean risksChallenge =
        turn.rules().wildDrawFour() == Rules.WildDrawFour.CHALLENGE
            && turn.pendingDraw() == 0
            && turn.countOf(turn.color()) > 0;
    return switch (card.symbol()) {
      case SKIP, REVERSE -> 1;
      case DRAW_TWO -> 2;
      case WILD_DRAW_FOUR -> risksChallenge ? 0 : 3;
      default -> 0;
    };
  }
}
