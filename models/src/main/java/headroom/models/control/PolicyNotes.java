package headroom.models.control;

import headroom.engine.input.Units;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.scaling.Autoscaling;
import headroom.engine.scaling.DataprocPolicy;
import headroom.engine.scaling.EmrRules;
import headroom.engine.scaling.ManagedLimits;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.scaling.ScalingPolicy;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Says what a policy will never do, and what it does that its author may not expect. */
record PolicyNotes(Autoscaling entry, Warnings warnings) {
  void addAll() {
    ScalingPolicy policy = entry.policy();
    if (sum(ScaledGroup::least) == sum(ScaledGroup::most)
        || (policy instanceof ManagedLimits limits && limits.least() == limits.most())) {
      note("the policy never grows and never shrinks the cluster, since its bounds leave no room");
    } else if (policy instanceof DataprocPolicy dataproc) {
      addOfGrowth(dataproc);
      addOfShrinking(dataproc);
    } else if (policy instanceof EmrRules rules) {
      for (int i = 0; i < entry.groups().size(); i++) {
        addOfRules(entry.groups().get(i), rules.byGroup().get(i));
      }
    }
  }

  private void addOfGrowth(DataprocPolicy policy) {
    if (policy.upFactor() == 0) {
      note("the policy never grows the cluster, since scaleUpFactor is 0");
    } else if (policy.upFraction() == 1) {
      note(
          "the policy grows the cluster only by doubling it or more, since scaleUpMinWorkerFraction is 1");
    }
  }

  private void addOfShrinking(DataprocPolicy policy) {
    // An idle cluster shrinks the most.
    int[] shrinkable =
        IntStream.rangeClosed(sum(ScaledGroup::least) + 1, sum(ScaledGroup::most))
            .filter(workers -> DataprocSteps.change(policy, -workers, workers) < 0)
            .limit(1)
            .toArray();
    if (shrinkable.length == 0) {
      note("the policy never shrinks the cluster, since " + whyNeverShrinks(policy));
      return;
    }
    if (shrinkable[0] - 1 > sum(ScaledGroup::least)) {
      note(
          "the policy never shrinks a cluster of %s workers or fewer, even an idle one, since scaleDownFactor times their number is too small a step"
              .formatted(shrinkable[0] - 1));
    }
    note(
        policy.drainTimeoutMs() == 0
            ? "work on a leaving node is killed at once, since gracefulDecommissionTimeout is 0"
            : "a scale-down can last %s (gracefulDecommissionTimeout), in which no node is added; work that is still on a leaving node is then killed"
                .formatted(Units.formatMs(policy.drainTimeoutMs())));
  }

  private static String whyNeverShrinks(DataprocPolicy policy) {
    if (policy.downFactor() == 0) {
      return "scaleDownFactor is 0";
    }
    if (policy.downFraction() == 1) {
      return "scaleDownMinWorkerFraction is 1, and no resize removes every worker";
    }
    return "scaleDownFactor times the number of workers is below "
        + (policy.downFraction() > 0 ? "what scaleDownMinWorkerFraction asks for" : "1");
  }

  private void addOfRules(ScaledGroup group, List<EmrRules.Rule> rules) {
    if (group.least() == group.most()) {
      return;
    }
    rules.forEach(this::addOfRule);
    List<EmrRules.Rule> live =
        rules.stream().filter(rule -> extremes(rule).contains(true)).toList();
    if (live.stream()
        .noneMatch(rule -> EmrRulesScaler.adjusted(rule, group.least()) > group.least())) {
      note(
          "the policy never grows %s, since no rule that can fire adds nodes"
              .formatted(group.name()));
    }
    if (live.stream()
        .noneMatch(rule -> EmrRulesScaler.adjusted(rule, group.most()) < group.most())) {
      note(
          "the policy never shrinks %s, since no rule that can fire removes nodes"
              .formatted(group.name()));
    } else if (live.stream()
        .anyMatch(
            rule ->
                !extremes(rule).contains(false)
                    && EmrRulesScaler.adjusted(rule, group.most()) >= group.most())) {
      note(
          "the policy never shrinks %s, since a rule that adds nodes is always true"
              .formatted(group.name()));
    }
  }

  private void addOfRule(EmrRules.Rule rule) {
    EmrRules.Alarm alarm = rule.alarm();
    List<Boolean> extremes = extremes(rule);
    if (extremes.get(0).equals(extremes.get(1))) {
      warnings.add(
          rule.location(),
          "the rule '%s' (%s %s %s) is %s"
              .formatted(
                  rule.name(),
                  alarm.metric().cloudWatchName(),
                  alarm.operator(),
                  Units.formatNumber(alarm.threshold()),
                  extremes.get(0)
                      ? "always true, so it fires whenever no other rule asks for more nodes"
                      : "never true"));
    }
    if (alarm.periodMs() % EmrRules.METRIC_INTERVAL_MS != 0) {
      warnings.add(
          Warning.assumption(
              rule.location(),
              "the rule '%s' has a Period of %s, but Amazon asks for 300, the seconds between EMR's data points; its condition must hold for %s"
                  .formatted(
                      rule.name(),
                      alarm.periodMs() / 1000,
                      Units.formatMs(CloudWatchAlarm.lengthMs(alarm)))));
    }
  }

  /** Returns whether a rule fires at its metric's least value, and at its largest. */
  private static List<Boolean> extremes(EmrRules.Rule rule) {
    EmrRules.Alarm alarm = rule.alarm();
    return List.of(
        CloudWatchAlarm.isRaisedBy(alarm, 0),
        CloudWatchAlarm.isRaisedBy(alarm, alarm.metric().most()));
  }

  private int sum(ToIntFunction<ScaledGroup> bound) {
    return entry.groups().stream().mapToInt(bound).sum();
  }

  private void note(String message) {
    warnings.add(entry.location(), message);
  }
}
