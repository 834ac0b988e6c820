package headroom.models.capacity;

import headroom.engine.cluster.Node;
import headroom.models.yarn.NodeOrder;
import org.jspecify.annotations.Nullable;

/** A node as the scheduler sees it, with the one reservation that it can hold. */
final class Host implements Comparable<Host> {
  final Node node;
  private final int hadoopHash;
  @Nullable Reservation reservation;

  Host(Node node) {
    this.node = node;
    hadoopHash = NodeOrder.hash(node);
  }

  /** Returns the hash of Hadoop's {@code NodeId}, which decides what reservation is given up. */
  @Override
  public int hashCode() {
    return hadoopHash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** A hash table would otherwise order nodes of equal hash by chance. */
  @Override
  public int compareTo(Host other) {
    return node.name().compareTo(other.node.name());
  }
}
