package headroom.conformance.referee.input;

/**
 * Something that is done to a node from outside the ResourceManager.
 *
 * @param node its position among the machines
 * @param timeoutMs of a drain; {@link Setup#NEVER} for none
 */
public record NodeStep(long timeMs, Kind kind, int node, long timeoutMs) {
  /** What is done. */
  public enum Kind {
    JOIN,
    DRAIN,
    CANCEL_DRAIN,
    REMOVE
  }
}
