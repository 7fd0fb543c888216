package uno;

public record Rules(
    Scoring scoring, int target, int unoPenalty, int handSize, WildDrawFour wildDrawFour,
    Stacking stacking, boolean sevenO, boolean jumpIn, boolean drawToMatch, int maxTurns) {
  public enum Scoring { SINGLE, POINTS, LOWEST }

  public enum WildDrawFour { CHALLENGE, STRICT, FREE }

  public enum Stacking { OFF, SAME, ANY }

  static Rules of(Message rules) {
    return new Rules(
        Scoring.values()[rules.number(1) - 1], rules.number(2), rules.number(3), rules.number(4),
        WildDrawFour.values()[rules.number(5) - 1], Stacking.values()[rules.number(6) - 1],
        rules.number(7) != 0, rules.number(8) != 0, rules.number(9) != 0, rules.number(10));
  }
}
