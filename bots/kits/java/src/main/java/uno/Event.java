package uno;

import java.util.List;

/** One thing that happened. game.proto says which fields each kind has. */
public record Event(
    Kind kind, int seat, Card card, Color color, int number, int other, List<Card> cards) {
  public enum Kind {
    UNKNOWN, TURNED_UP, PLAYED, JUMPED_IN, DREW, TOOK_PENALTY, PASSED, SKIPPED, CALLED_UNO, CAUGHT,
    CHALLENGE_WON, CHALLENGE_LOST, SWAPPED, ROTATED, RECEIVED_HAND, RESHUFFLED, ROUND_WON,
    ROUND_STOPPED
  }

  static Event of(Message event) {
    Kind[] kinds = Kind.values();
    return new Event(
        kinds[event.number(1) < kinds.length ? event.number(1) : 0], event.number(2),
        Card.of(event.number(3)), Color.of(event.number(4)), event.number(5), event.number(6),
        event.numbers(7, Card::of));
  }
}
