package headroom.engine.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Location;
import headroom.engine.resources.Resources;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FreeSpaceTest {
  private static final int NODES = 200;

  private final NodeGroup group =
      new NodeGroup("worker", NODES, Size.of(64, 4), "", 0, Scenario.NEVER, Location.of("test"));
  private final Partition partition = new Partition(0, "", true, 2);
  private final List<Node> nodes =
      IntStream.range(0, NODES)
          .mapToObj(
              number -> new Node(number, "node", group, partition, Resources.of(64, 4), false))
          .toList();

  @Test
  void answersAsALookAtEveryNodeWould() {
    var random = new SplittableRandom(1);
    int withRoom = 0;
    for (int step = 0; step < 1000; step++) {
      for (int changes = random.nextInt(1 << random.nextInt(9)); changes > 0; changes--) {
        Node node = nodes.get(random.nextInt(NODES));
        node.present = random.nextInt(4) > 0;
        node.reserved = random.nextBoolean();
        node.free.set(Resources.of(random.nextInt(64), random.nextInt(4)));
        partition.freeSpace.changed(node);
      }
      Resources size =
          Resources.of(random.nextBoolean() ? random.nextInt(56, 66) : 8, random.nextInt(6));
      boolean evenIfReserved = random.nextBoolean();
      boolean expected =
          nodes.stream()
              .anyMatch(
                  node ->
                      node.present && (evenIfReserved || !node.reserved) && size.fitsIn(node.free));
      assertThat(partition.hasRoom(size, new ResourceFit(2, type -> true), evenIfReserved))
          .as("step %d", step)
          .isEqualTo(expected);
      assertThat(partition.mostFreeOnANode(Resources.MEMORY))
          .isEqualTo(
              nodes.stream()
                  .filter(Node::present)
                  .mapToLong(node -> node.free.memoryMb())
                  .max()
                  .orElse(0));
      withRoom += expected ? 1 : 0;
    }
    assertThat(withRoom).isBetween(200, 800);
    assertThat(
            partition.nodesByFreeSpace().stream()
                .mapToLong(kind -> kind.nodes() * kind.free().memoryMb())
                .sum())
        .isEqualTo(
            nodes.stream().filter(Node::present).mapToLong(node -> node.free.memoryMb()).sum());
  }
}
