package headroom.engine.scaling;

/**
 * A number in a policy that {@code --set} can change.
 *
 * @param key as {@code --set} takes it
 * @param value as it is now, stated or by default
 * @param least the bounds of what is valid for it alone. A minimum must also not pass its maximum
 */
public record PolicyValue(String key, Unit unit, double value, double least, double most) {
  /** What a value counts. */
  public enum Unit {
    /** A whole number of nodes, or of a policy's units of capacity. */
    NODES,
    /** Any other whole number. */
    WHOLE,
    /** A factor, a fraction or a threshold. */
    REAL,
    /** Whole seconds, which {@code --set} takes with or without an "s". */
    SECONDS
  }
}
