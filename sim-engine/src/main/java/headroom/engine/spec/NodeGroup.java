package headroom.engine.spec;

import headroom.engine.input.Location;
import org.jspecify.annotations.Nullable;

/**
 * Identical nodes, named {@code NAME-0}, {@code NAME-1} and so on.
 *
 * @param givenMilliCores the real cores of each; null if they are not known
 * @param label empty for none
 * @param leaveMs {@link Scenario#NEVER} if they stay
 */
public record NodeGroup(
    String name,
    int count,
    Size size,
    @Nullable Long givenMilliCores,
    String label,
    long joinMs,
    long leaveMs,
    Location location) {
  /** Makes nodes whose real cores are not known. */
  public NodeGroup(
      String name,
      int count,
      Size size,
      String label,
      long joinMs,
      long leaveMs,
      Location location) {
    this(name, count, size, null, label, joinMs, leaveMs, location);
  }

  /** Returns the cores that the tasks of a node share. The scheduler sees only vcores. */
  public long milliCores() {
    return givenMilliCores == null ? size.milliVcores() : givenMilliCores;
  }
}
