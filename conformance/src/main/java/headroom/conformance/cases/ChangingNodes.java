package headroom.conformance.cases;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Nodes that drain, that policies add and remove, and that vendors take back. */
final class ChangingNodes {
  private ChangingNodes() {}

  /** Groups that begin to drain at a stated time. */
  static void draining(Draft draft) {
    Dice dice = draft.dice;
    draft.load *= 1.3;
    draft.onceTimed.add(
        spanMs -> {
          for (int group = dice.between(3, 5); group > 0; group--) {
            int joinMs = dice.chance(0.5) ? 0 : dice.between(0, spanMs / 2);
            addGroup(draft, "leaving" + group, dice.between(1, 3))
                .put("join", joinMs + "ms")
                .put("leave", (joinMs + dice.between(spanMs / 10, spanMs)) + "ms")
                .put("drain", dice.pick(0, 5, 20, 60, 3600) + "s");
          }
        });
  }

  /** A policy of any vendor, over a few core nodes and two groups that are mostly spot nodes. */
  static void scaled(Draft draft) {
    Dice dice = draft.dice;
    draft.load *= 1.2;
    draft.options.put("seed", dice.between(0, 1000));
    draft.site.put(
        "yarn.resourcemanager.nodemanager-graceful-decommission-timeout-secs",
        dice.pick(-1, 10, 60, 3600));
    draft.onceTimed.add(
        spanMs -> {
          addGroup(draft, "core", 2);
          ObjectNode task = addGroup(draft, "task", dice.between(0, 6));
          if (dice.chance(0.6)) {
            spot(dice, task, spanMs);
          }
          spot(dice, addGroup(draft, "cheap", dice.between(1, 4)), spanMs);
          ObjectNode entry = draft.options.putArray("autoscaling").addObject();
          entry.put("policy", "policy.json").put("startup", dice.pick("0s", "7500ms", "45s"));
          entry.putArray("groups").add("core").add("task");
          draft.otherFiles.put("policy.json", anyPolicy(dice));
        });
    // Two waves of work with a lull between them, so that a policy has cause to turn round.
    int lullMs = dice.between(100_000, 500_000);
    draft.onceTimed.add(
        spanMs ->
            draft
                .apps
                .subList(draft.apps.size() / 2, draft.apps.size())
                .forEach(app -> app.put("submit_ms", app.get("submit_ms").asLong() + lullMs)));
  }

  private static ObjectNode addGroup(Draft draft, String name, int count) {
    ObjectNode group = draft.addNodes(name, count, draft.dice.pick(16, 32), draft.dice.pick(8, 16));
    List<String> labels = draft.nodes.findValuesAsText("label");
    return !labels.isEmpty() && draft.dice.chance(0.3)
        ? group.put("label", draft.dice.among(labels))
        : group;
  }

  private static void spot(Dice dice, ObjectNode group, int spanMs) {
    ObjectNode spot = group.putObject("spot");
    spot.put("lifetime", dice.between(2, 12) + "m")
        .put("notice", dice.pick("0s", "10s", "30s", "2m"));
    if (dice.chance(0.5)) {
      spot.put("startup", dice.pick("0s", "20s"));
      spot.putArray("losses")
          .addObject()
          .put("at", dice.between(0, spanMs) + "ms")
          .put("every", "5m")
          .put("share", dice.pick(0.5, 1.0));
    }
  }

  private static String anyPolicy(Dice dice) {
    int most = dice.between(6, 12);
    return switch (dice.between(0, 3)) {
      case 0 ->
          """
          {"ComputeLimits": {"UnitType": "Instances", "MinimumCapacityUnits": 2,
            "MaximumCapacityUnits": %s, "MaximumCoreCapacityUnits": 3}}
          """
              .formatted(most);
      case 1 ->
          """
          {"Constraints": {"MinCapacity": 0, "MaxCapacity": %s}, "Rules": [%s, %s]}
          """
              .formatted(
                  most,
                  rule("out", dice.between(1, 5), "GREATER_THAN", 0.2),
                  rule("in", -dice.between(1, 5), "GREATER_THAN_OR_EQUAL", 0));
      default ->
          """
          {"workerConfig": {"maxInstances": 4}, "secondaryWorkerConfig": {"maxInstances": %s},
           "basicAlgorithm": {"yarnConfig": {"scaleUpFactor": %s, "scaleDownFactor": 1,
             "gracefulDecommissionTimeout": "%s"}}}
          """
              .formatted(most, dice.pick(0.3, 1.0), dice.pick("0s", "30s", "10m", "1h"));
    };
  }

  private static String rule(String name, int nodes, String operator, double threshold) {
    return """
        {"Name": "%s", "Action": {"SimpleScalingPolicyConfiguration": {"ScalingAdjustment": %s}},
         "Trigger": {"CloudWatchAlarmDefinition": {"MetricName": "ContainerPendingRatio",
           "ComparisonOperator": "%s", "Threshold": %s, "Period": 300}}}
        """
        .formatted(name, nodes, operator, threshold);
  }
}
