package uno;

/** Prints as R7, GS (Skip), BR (Reverse), Y+2, W or W+4. A wild's colour is null. */
public record Card(Color color, Symbol symbol) {
  public enum Symbol {
    ZERO, ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE,
    SKIP, REVERSE, DRAW_TWO, WILD, WILD_DRAW_FOUR
  }

  private static final String[] SYMBOLS = "0 1 2 3 4 5 6 7 8 9 S R +2 W W+4".split(" ");
  private static final Card[] BY_CODE = new Card[55];

  static {
    for (int code = 1; code <= 52; code++) {
      BY_CODE[code] = new Card(Color.of((code - 1) / 13 + 1), Symbol.values()[(code - 1) % 13]);
    }
    BY_CODE[53] = new Card(null, Symbol.WILD);
    BY_CODE[54] = new Card(null, Symbol.WILD_DRAW_FOUR);
  }

  static Card of(int code) {
    return BY_CODE[code];
  }

  public boolean isWild() {
    return color == null;
  }

  public int points() {
    return isWild() ? 50 : symbol.ordinal() > 9 ? 20 : symbol.ordinal();
  }

  @Override
  public String toString() {
    return (isWild() ? "" : color.name().substring(0, 1)) + SYMBOLS[symbol.ordinal()];
  }
}
