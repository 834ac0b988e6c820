package headroom.models.control;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.ClusterControl;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ScheduledNodeChangesTest implements ClusterControl {
  private static final Location HERE = Location.of("test");

  private final List<String> changes = new ArrayList<>();

  @Test
  void changesComeByTimeThenRemovalsFirstThenByNode() {
    var groups = List.of(group("late", 500, Scenario.NEVER), group("early", 0, 500));
    var scenario =
        new Scenario(
            new Setting("scheduler", "", HERE),
            Settings.NONE,
            null,
            null,
            Settings.NONE,
            groups,
            Set.of(),
            List.of(),
            1,
            1);
    var controller =
        new ScheduledNodeChanges(
            new Topology(scenario, ResourceTypes.with(List.of(), 1), false).nodes(), this);

    while (controller.nextMs() != Scenario.NEVER) {
      changes.add("at " + controller.nextMs());
      controller.act();
    }
    assertThat(changes)
        .containsExactly(
            "at 0", "+early-0", "+early-1", "at 500", "-early-0", "-early-1", "+late-0", "+late-1");
  }

  @Override
  public void join(Node node) {
    changes.add("+" + node.name());
  }

  @Override
  public void order(Node node) {
    changes.add("order " + node.name());
  }

  @Override
  public void drain(Node node, long timeoutMs) {
    changes.add("drain " + node.name());
  }

  @Override
  public void cancelDrain(Node node) {
    changes.add("return " + node.name());
  }

  @Override
  public void reclaim(Node node) {
    changes.add("reclaim " + node.name());
  }

  @Override
  public void remove(Node node) {
    changes.add("-" + node.name());
  }

  private static NodeGroup group(String name, long joinMs, long leaveMs) {
    return new NodeGroup(name, 2, Size.of(1024, 1), "", joinMs, leaveMs, HERE);
  }
}
