package headroom.models.control;

import headroom.engine.input.Location;
import headroom.engine.input.Units;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.scaling.Autoscaling;
import headroom.engine.scaling.DataprocPolicy;
import headroom.engine.scaling.EmrRules;
import headroom.engine.scaling.ScalingPolicy;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.SpotSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Names what a run takes for granted where the vendors publish nothing. */
record ScalingAssumptions(Scenario scenario, Warnings warnings) {
  private static final String DATAPROC =
      "Dataproc tests the last value of pending, not its mean; it moves one node at a time toward the weights, a secondary one on a tie; the nodes with the fewest containers leave first; and a resize ends when all its nodes have joined or left";
  private static final String EMR_RULES =
      "EMR's data points are the values at each 300th second, and its rules are tested only then; of several rules that fire, the largest resulting size wins; a percentage is cut toward zero but moves at least one node; and the nodes with the fewest containers leave first";
  private static final String MANAGED =
      "EMR's managed scaling is a stand-in, not Amazon's algorithm, which is unpublished: every %s it estimates the need as Dataproc does, grows on the last value, shrinks on the peak of %s, and spares the nodes that an unfinished Spark application has used"
          .formatted(
              Units.formatMs(ManagedScaler.INTERVAL_MS), Units.formatMs(ManagedScaler.PEAK_MS));

  void addAll() {
    scenario.autoscaling().forEach(this::addOfPolicy);
    for (NodeGroup group : scenario.nodes()) {
      if (group.spot() != null && scenario.mostNodes(group) > 0) {
        addOfSpot(group, group.spot());
      }
    }
  }

  private void addOfPolicy(Autoscaling entry) {
    ScalingPolicy policy = entry.policy();
    assume(
        entry.location(),
        policy instanceof DataprocPolicy
            ? DATAPROC
            : policy instanceof EmrRules ? EMR_RULES : MANAGED);
    if (entry.startupMs() == null) {
      assume(
          entry.location(),
          "a node joins %s after its order; set 'startup' to your own time"
              .formatted(Units.formatMs(VendorDefaults.startupMs(entry))));
    }
    if (scenario.scheduler().value().equals("mesos")) {
      assume(
          entry.location(),
          "the policy, which was written for YARN, reads the tasks and executors that frameworks wait for as pending containers");
    }
    if (policy instanceof DataprocPolicy
        && scenario.nodes().stream().anyMatch(group -> !group.label().isEmpty())) {
      assume(
          entry.location(),
          "Dataproc's autoscaling does not support node labels, so it sees the sum of all partitions");
    }
  }

  private void addOfSpot(NodeGroup group, SpotSpec spot) {
    List<String> parts = new ArrayList<>();
    long seed = scenario.options().longValue("seed", 0);
    if (spot.meanLifetimeMs() != Scenario.NEVER) {
      parts.add(
          "their lifetimes are exponential with a mean of %s, and independent (seed %s)"
              .formatted(Units.formatMs(spot.meanLifetimeMs()), seed));
    } else if (spot.dependsOnSeed()) {
      parts.add("a scripted loss takes nodes at random (seed %s)".formatted(seed));
    }
    long noticeMs = VendorDefaults.noticeMs(scenario, group, spot);
    parts.add(
        noticeMs == 0
            ? "a loss is noticed at once, though Hadoop waits 10 min for a node that vanishes"
            : "a notice starts a drain of " + Units.formatMs(noticeMs));
    long startupMs =
        Objects.requireNonNullElse(spot.startupMs(), VendorDefaults.startupMs(scenario, group));
    parts.add(
        "a replacement is ordered at the loss, is always to be had, and joins after "
            + Units.formatMs(startupMs));
    assume(
        spot.location(), "of the spot nodes of " + group.name() + ", " + String.join("; ", parts));
  }

  private void assume(Location location, String what) {
    warnings.add(Warning.assumption(location, what));
  }
}
