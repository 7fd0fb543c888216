package uno;

/** The player of one game. */
public interface Bot {
  /** Returns one of {@code turn.legal()}. It is not called for a forced move. */
  Move decide(Turn turn);
}
