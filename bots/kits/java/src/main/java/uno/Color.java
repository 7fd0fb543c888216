package uno;

public enum Color {
  RED, YELLOW, GREEN, BLUE;

  static Color of(int code) {
    return code == 0 ? null : values()[code - 1];
  }
}
