package headroom.models.yarn;

import headroom.engine.cluster.Node;
import org.jspecify.annotations.Nullable;

/**
 * A node as a key that hashes like Hadoop's {@code NodeId}, so that a hash table has Hadoop's
 * order.
 */
public record NodeKey(Node node) implements Comparable<NodeKey> {
  private static final int PORT = 8041;

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NodeKey that && node == that.node;
  }

  @Override
  public int hashCode() {
    return (int) ((8501L * 493_217 + node.name().hashCode()) * 493_217 + PORT);
  }

  @Override
  public int compareTo(NodeKey that) {
    return node.name().compareTo(that.node.name());
  }
}
