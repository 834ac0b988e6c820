package headroom.engine.cluster;

import headroom.engine.nodes.Node;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The unfinished applications that have run a container on each node, and may have data there. */
public final class NodeVisitors {
  private final List<Node> nodes;
  private final int[] countByNode;

  /** The numbers of each application's nodes. */
  private final Map<App, BitSet> nodesByApp = new LinkedHashMap<>();

  NodeVisitors(List<Node> nodes) {
    this.nodes = nodes;
    countByNode = new int[nodes.size()];
  }

  public boolean hasAny(Node node) {
    return countByNode[node.number()] > 0;
  }

  /** Returns the nodes on which an unfinished application has run. */
  public Stream<Node> nodesOf(App app) {
    return nodesByApp.getOrDefault(app, new BitSet(0)).stream().mapToObj(nodes::get);
  }

  /** Returns the numbers of the nodes on which any of some applications has run. */
  public BitSet numbersOf(Predicate<App> apps) {
    var numbers = new BitSet();
    nodesByApp.forEach(
        (app, own) -> {
          if (apps.test(app)) {
            numbers.or(own);
          }
        });
    return numbers;
  }

  void add(App app, Node node) {
    BitSet own = nodesByApp.computeIfAbsent(app, unused -> new BitSet());
    if (!own.get(node.number())) {
      own.set(node.number());
      countByNode[node.number()]++;
    }
  }

  void forget(App app) {
    BitSet own = nodesByApp.remove(app);
    if (own != null) {
      own.stream().forEach(number -> countByNode[number]--);
    }
  }

  void forget(Node node) {
    if (hasAny(node)) {
      countByNode[node.number()] = 0;
      nodesByApp.values().forEach(own -> own.clear(node.number()));
    }
  }
}
