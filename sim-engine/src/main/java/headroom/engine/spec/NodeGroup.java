package headroom.engine.spec;

import headroom.engine.input.Location;
import org.jspecify.annotations.Nullable;

/**
 * Identical nodes, named {@code NAME-0}, {@code NAME-1} and so on.
 *
 * @param givenMilliCores the real cores of each; null if they are not known
 * @param label empty for none
 * @param leaveMs {@link Scenario#NEVER} if they stay
 * @param drainMs the timeout of a drain that begins at {@code leaveMs}; null if they leave at once
 * @param price of one node for one hour; null if it is not given
 * @param spot null unless the vendor may take them back
 */
public record NodeGroup(
    String name,
    int count,
    Size size,
    @Nullable Long givenMilliCores,
    String label,
    long joinMs,
    long leaveMs,
    @Nullable Long drainMs,
    @Nullable Double price,
    @Nullable SpotSpec spot,
    Location location) {
  /** Makes nodes that have no price, are not spot nodes and do not drain. */
  public NodeGroup(
      String name,
      int count,
      Size size,
      @Nullable Long givenMilliCores,
      String label,
      long joinMs,
      long leaveMs,
      Location location) {
    this(name, count, size, givenMilliCores, label, joinMs, leaveMs, null, null, null, location);
  }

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

  public NodeGroup withCount(int newCount) {
    return new NodeGroup(
        name,
        newCount,
        size,
        givenMilliCores,
        label,
        joinMs,
        leaveMs,
        drainMs,
        price,
        spot,
        location);
  }
}
