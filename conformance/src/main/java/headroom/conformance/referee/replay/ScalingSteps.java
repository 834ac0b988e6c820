package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Amount;
import headroom.conformance.referee.input.NodeStep;
import headroom.conformance.referee.input.Setup;
import headroom.engine.Simulation;
import headroom.engine.nodes.Node;
import headroom.engine.results.NodeEvent;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.spec.NodeGroup;
import headroom.planner.run.PreparedRun;
import headroom.planner.run.RunSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes from a run of Headroom what its policies and spot losses did to the nodes, since Hadoop has
 * neither. When a draining node leaves is not taken: Hadoop decides that.
 */
final class ScalingSteps implements ResultSink {
  private final List<NodeStep> steps = new ArrayList<>();

  private ScalingSteps() {}

  static Setup addTo(Setup setup, Path scenario) {
    var recorder = new ScalingSteps();
    var simulation =
        new Simulation(new PreparedRun(RunSpec.load(scenario), false).input(), recorder);
    RunEnd end = simulation.run();
    List<Setup.Machine> machines =
        simulation.cluster().topology().nodes().stream().map(ScalingSteps::machine).toList();
    return setup.following(
        machines,
        recorder.steps,
        end.ending() == RunEnd.Ending.STALLED ? end.endMs() : setup.untilMs());
  }

  private static Setup.Machine machine(Node node) {
    NodeGroup group = node.group();

    return new Setup.Machine(
        node.name(),
        Amount.of(group.size()),
        group.label().isEmpty() ? null : group.label(),
        0,
        Setup.NEVER,
        Setup.NEVER);
  }

  @Override
  public void node(NodeEvent event) {
    NodeStep.Kind kind =
        switch (event.change()) {
          case JOINED -> NodeStep.Kind.JOIN;
          case DRAINING -> NodeStep.Kind.DRAIN;
          case RETURNED -> NodeStep.Kind.CANCEL_DRAIN;
          case REMOVED, RECLAIMED -> event.before().isPresent() ? NodeStep.Kind.REMOVE : null;
          case ORDERED, DRAINED -> null;
        };
    if (kind != null) {
      steps.add(
          new NodeStep(event.timeMs(), kind, event.node().number(), event.node().drainTimeoutMs()));
    }
  }
}
