package headroom.engine;

import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Cluster;
import headroom.engine.nodes.NodeChange;
import headroom.engine.results.NodeEvent;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.WaitExplainer;
import java.util.Arrays;
import java.util.List;

/** The controllers of a run, and when each is due. */
final class Controllers {
  private final List<Controller> all;
  private final Controller[] reacting;
  private final long longestReactionMs;
  private long nextMs;
  private boolean anyPlanned = true;

  Controllers(RunInput input, Cluster cluster, ClusterControl control) {
    all =
        input.plugins().all(Controller.Factory.class).stream()
            .map(each -> each.create(input, cluster, control))
            .toList();
    reacting = all.stream().filter(Controller::reacts).toArray(Controller[]::new);
    longestReactionMs = Arrays.stream(reacting).mapToLong(Controller::longestReactionMs).sum();
  }

  long nextMs() {
    return nextMs;
  }

  /** Returns whether a change is still to come that does not depend on the run. */
  boolean anyPlanned() {
    return anyPlanned;
  }

  long longestReactionMs() {
    return longestReactionMs;
  }

  void act(Clock clock) {
    long nowMs = clock.nowMs();
    for (Controller controller : all) {
      if (controller.nextMs() == nowMs) {
        controller.act();
        if (!controller.reacts()) {
          clock.noteProgress(nowMs);
        }
      }
    }
    findNext();
  }

  void nodeChanged(NodeEvent event) {
    for (Controller controller : reacting) {
      controller.nodeChanged(event);
    }
    if (event.change() == NodeChange.DRAINED) {
      findNext();
    }
  }

  void endMillisecond() {
    for (Controller controller : reacting) {
      controller.endMillisecond();
    }
  }

  WaitExplainer explaining(WaitExplainer scheduler) {
    WaitExplainer explainer = scheduler;
    for (Controller controller : reacting) {
      explainer = controller.explaining(explainer);
    }
    return explainer;
  }

  private void findNext() {
    nextMs = Scenario.NEVER;
    anyPlanned = false;
    for (Controller controller : all) {
      nextMs = Math.min(nextMs, controller.nextMs());
      anyPlanned |= !controller.reacts() && controller.nextMs() != Scenario.NEVER;
    }
  }
}
