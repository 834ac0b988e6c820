package headroom.traces.policy;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import headroom.engine.input.Warnings;
import headroom.engine.scaling.EmrRules;
import headroom.engine.scaling.PolicyValue;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.spec.NodeGroup;
import headroom.traces.io.InputLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads EMR's custom automatic scaling: one group's policy, or a list of instance groups. */
record EmrRulesReader(PolicyKeys keys, PolicyUse use, Warnings warnings) {
  /** CloudWatch evaluates an alarm over no more than this. */
  private static final long WEEK_SECONDS = 7 * 86_400;

  private static final long HIGHEST_THRESHOLD = 1_000_000_000_000L;

  BoundPolicy read(SettingTree root) {
    List<ScaledGroup> groups = new ArrayList<>();
    List<List<EmrRules.Rule>> rules = new ArrayList<>();
    policiesByGroup(root)
        .forEach(
            (group, tree) -> {
              PolicyBlock policy =
                  new PolicyBlock(keys, tree)
                      .about(group)
                      .allowing("Constraints", "Rules", "Status");
              PolicyBlock bounds =
                  policy.block("Constraints").allowing("MinCapacity", "MaxCapacity");
              int least = bounds.nodes("MinCapacity", 0, null);
              int most = bounds.nodes("MaxCapacity", 0, null);
              bounds.checkOrder("MinCapacity", least, "MaxCapacity", most);
              groups.add(new ScaledGroup(group, least, most, bounds.key("MaxCapacity")));
              rules.add(
                  policy.items("Rules").stream().flatMap(rule -> rule(rule).stream()).toList());
            });
    return new BoundPolicy(new EmrRules(rules), groups);
  }

  private Map<String, SettingTree> policiesByGroup(SettingTree root) {
    List<String> names = use.groups().stream().map(NodeGroup::name).toList();
    if (!root.isList()) {
      String last = names.get(names.size() - 1);
      if (names.size() > 1) {
        warnings.add(
            use.location(),
            "these rules are for one instance group, so they resize only "
                + last
                + ", the last of 'groups'");
      }
      return Map.of(last, root);
    }
    List<SettingTree> scaled =
        root.children().stream().filter(group -> policyOf(group).isPresent()).toList();
    if (scaled.isEmpty()) {
      throw new InputException(
          root.location(),
          "no instance group in this list has an AutoScalingPolicy",
          "give the file that holds the policy");
    }
    Map<String, SettingTree> byGroup = new LinkedHashMap<>();
    int tasks = 0;
    for (SettingTree group : root.children()) {
      tasks += text(group, "InstanceGroupType").equalsIgnoreCase("TASK") ? 1 : 0;
      if (policyOf(group).isEmpty()) {
        continue;
      }
      int position = text(group, "InstanceGroupType").equalsIgnoreCase("CORE") ? 0 : tasks;
      if (names.contains(text(group, "Name"))) {
        position = names.indexOf(text(group, "Name"));
      } else if (names.size() == 1 && scaled.size() == 1) {
        position = 0;
      }
      if (position >= names.size()
          || byGroup.put(names.get(position), policyOf(group).get()) != null) {
        throw new InputException(
            group.location(),
            "the scenario's 'groups' has no node group for this instance group",
            "name the core group first, and then one for each task group of this list");
      }
    }
    return byGroup;
  }

  private static Optional<SettingTree> policyOf(SettingTree group) {
    return PolicyBlock.entry(group, "AutoScalingPolicy")
        .filter(policy -> !policy.children().isEmpty());
  }

  private static String text(SettingTree group, String key) {
    return PolicyBlock.entry(group, key).map(SettingTree::text).orElse("");
  }

  /** Returns nothing for a rule whose metric no simulation has. */
  private Optional<EmrRules.Rule> rule(PolicyBlock rule) {
    rule.allowing("Name", "Description", "Action", "Trigger");
    String name = rule.label("Name").orElse("at line " + rule.location().line());
    PolicyBlock action =
        rule.wrapper("Action")
            .allowing("SimpleScalingPolicyConfiguration", "Market")
            .wrapper("SimpleScalingPolicyConfiguration")
            .allowing("AdjustmentType", "ScalingAdjustment", "CoolDown");
    PolicyBlock alarm =
        rule.wrapper("Trigger")
            .allowing("CloudWatchAlarmDefinition")
            .wrapper("CloudWatchAlarmDefinition")
            .allowing(
                "MetricName",
                "ComparisonOperator",
                "Threshold",
                "Period",
                "EvaluationPeriods",
                "Statistic",
                "Unit",
                "Namespace",
                "Dimensions");
    Setting metricName = alarm.get("MetricName");
    List<String> known =
        Arrays.stream(EmrRules.Metric.values()).map(EmrRules.Metric::cloudWatchName).toList();
    if (!known.contains(metricName.value())) {
      warnings.add(
          metricName.location(),
          "the rule '%s' never fires here, since the metric %s cannot be simulated; %s"
              .formatted(name, metricName.value(), Spelling.suggest(metricName.value(), known)));
      return Optional.empty();
    }
    EmrRules.Adjustment adjustment =
        action.choice(
            "AdjustmentType", EmrRules.Adjustment.class, EmrRules.Adjustment.CHANGE_IN_CAPACITY);
    long leastAmount = adjustment == EmrRules.Adjustment.EXACT_CAPACITY ? 0 : -InputLimits.NODES;
    return Optional.of(
        new EmrRules.Rule(
            name,
            alarm(alarm, EmrRules.Metric.values()[known.indexOf(metricName.value())]),
            adjustment,
            (int)
                action.number(
                    "ScalingAdjustment",
                    PolicyValue.Unit.WHOLE,
                    leastAmount,
                    InputLimits.NODES,
                    null),
            action.timeMs("CoolDown", 0, WEEK_SECONDS, 0),
            rule.location()));
  }

  private static EmrRules.Alarm alarm(PolicyBlock alarm, EmrRules.Metric metric) {
    long periodMs = alarm.timeMs("Period", 1, WEEK_SECONDS, null);
    long mostPeriods = 1000 * WEEK_SECONDS / Math.max(periodMs, EmrRules.METRIC_INTERVAL_MS);
    return new EmrRules.Alarm(
        metric,
        alarm.choice("Statistic", EmrRules.Statistic.class, EmrRules.Statistic.AVERAGE),
        alarm.choice("ComparisonOperator", EmrRules.Operator.class, null),
        alarm.number("Threshold", PolicyValue.Unit.REAL, 0, HIGHEST_THRESHOLD, null),
        periodMs,
        (int) alarm.number("EvaluationPeriods", PolicyValue.Unit.WHOLE, 1, mostPeriods, 1));
  }
}
