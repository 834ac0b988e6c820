package headroom.engine.spec;

import headroom.engine.input.Location;

/**
 * Identical nodes, named {@code NAME-0}, {@code NAME-1} and so on.
 *
 * @param milliCores the real cores of each, which its tasks share; the scheduler sees only vcores
 * @param label empty for none
 * @param leaveMs {@link Scenario#NEVER} if they stay
 */
public record NodeGroup(
    String name,
    int count,
    Size size,
    long milliCores,
    String label,
    long joinMs,
    long leaveMs,
    Location location) {
  /** Makes nodes that have a core for each vcore. */
  public NodeGroup(
      String name,
      int count,
      Size size,
      String label,
      long joinMs,
      long leaveMs,
      Location location) {
    this(name, count, size, size.milliVcores(), label, joinMs, leaveMs, location);
  }
}
