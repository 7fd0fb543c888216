package uno;

import java.util.Locale;

/** Prints as R7, W:blue, draw or swap:2. Compare it with equals. */
public record Move(int code) {
  public static final Move DRAW = new Move(63), PASS = new Move(64), ACCEPT = new Move(65);
  public static final Move CHALLENGE = new Move(66), CATCH = new Move(67);
  public static final Move LET_PASS = new Move(68), DECLINE = new Move(69);
  private static final int FIRST_WILD = 55, FIRST_SWAP = 70;
  private static final String[] WORDS = "draw pass accept challenge catch let_pass decline".split(" ");

  /** The card that it plays, or null. */
  public Card card() {
    if (code >= DRAW.code) {
      return null;
    }
    return Card.of(code < FIRST_WILD ? code : 53 + (code - FIRST_WILD) / 4);
  }

  /** The colour in force after it, or null if it plays no card. */
  public Color color() {
    if (code >= DRAW.code) {
      return null;
    }
    return code < FIRST_WILD ? card().color() : Color.of((code - FIRST_WILD) % 4 + 1);
  }

  /** The seat that it swaps hands with, or -1. */
  public int swapWith() {
    return code >= FIRST_SWAP ? code - FIRST_SWAP : -1;
  }

  @Override
  public String toString() {
    if (card() == null) {
      return swapWith() < 0 ? WORDS[code - DRAW.code] : "swap:" + swapWith();
    }
    return card() + (card().isWild() ? ":" + color().name().toLowerCase(Locale.ROOT) : "");
  }
}
