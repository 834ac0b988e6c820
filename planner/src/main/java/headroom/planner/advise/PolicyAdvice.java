package headroom.planner.advise;

import headroom.engine.scaling.Autoscaling;
import headroom.planner.run.StatisticColumns;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.planner.search.PolicySearch;
import headroom.planner.search.PolicySearch.CheapestPolicy;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Spread;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The values of the autoscaling policies with the lowest bill that meets the targets.
 *
 * @param goals the targets for the applications or, if the user gave none, about today's service
 * @param budgets the targets for cost and node hours, which do not steer the search
 * @param change empty if no other values are advised
 */
public record PolicyAdvice(
    List<Target> goals,
    List<Target> budgets,
    Summary baseline,
    CheapestPolicy found,
    Optional<TriedChange> change,
    Optional<UnseenLoad> unseen,
    List<String> cautions) {
  static final String REASON = "the cost";

  /** Without targets, the mean runtime may rise by this factor. */
  private static final double SLOWER = 1.05;

  private static final int AFTER_THE_SEARCH = 1 + 2 * UnseenLoad.RESAMPLINGS;

  /** Searches, if the scenario has a policy and there is a service to keep. */
  static Optional<PolicyAdvice> search(ChangeTrials trials, List<Target> budgets) {
    Summary baseline = trials.baseline.summary();
    List<Target> given = trials.metric.targets();
    List<Target> goals = given.isEmpty() ? asToday(baseline.cluster()) : given;
    // Where targets are missed, the scheduler's settings need their share of the runs.
    int most = trials.left() * (trials.asItIs.score().met() ? 7 : 4) / 8 - AFTER_THE_SEARCH;
    List<Autoscaling> policies = trials.spec.scenario().autoscaling();
    if (policies.isEmpty() || goals.isEmpty() || most < 1) {
      return Optional.empty();
    }
    CheapestPolicy found = trials.searchPolicies(goals, most);
    Optional<TriedChange> change =
        trials.run(List.of(ProposedChange.of(found.values(), REASON)), 1).stream().findFirst();
    return Optional.of(
        new PolicyAdvice(
            goals,
            budgets,
            baseline,
            found,
            change,
            change
                .filter(any -> !given.isEmpty())
                .flatMap(item -> trials.onUnseenLoad(item.change())),
            change.map(item -> cautions(policies, trials, item)).orElse(List.of())));
  }

  private static List<Target> asToday(GroupStatistics cluster) {
    if (cluster.applications() == 0 || GroupFigures.unfinished(cluster) > 0) {
      return List.of();
    }
    List<Target> goals =
        new ArrayList<>(List.of(atMost("mean_runtime", SLOWER * cluster.value("mean_runtime"))));
    if (GroupFigures.deadlines(cluster) > 0) {
      goals.add(atMost("max_late", cluster.value("max_late")));
    }
    return List.copyOf(goals);
  }

  private static Target atMost(String statistic, double ms) {
    return Target.parse(statistic + "<=" + (long) Math.ceil(ms / 1000) + "s");
  }

  private static List<String> cautions(
      List<Autoscaling> policies, ChangeTrials trials, TriedChange item) {
    List<String> cautions = new ArrayList<>();
    double moreLost =
        item.summary().cluster().value("lost_containers")
            - trials.baseline.summary().cluster().value("lost_containers");
    if (moreLost > 0) {
      cautions.add(
          "Nodes that leave take "
              + Words.count((long) moreLost, "more container")
              + " with them.");
    }
    List<Autoscaling> changed = trials.spec(item.change()).scenario().autoscaling();
    for (int i = 0; i < policies.size(); i++) {
      if (changed.get(i).groups().get(0).least() < policies.get(i).groups().get(0).least()) {
        cautions.add(
            "Take care: it lets '%s' shrink further. If those nodes hold HDFS data, it must still fit, which a replay cannot tell."
                .formatted(policies.get(i).groups().get(0).name()));
      }
    }
    return cautions;
  }

  private Summary run() {
    return change.map(TriedChange::summary).orElse(baseline);
  }

  private String billed() {
    return PolicySearch.billed(baseline);
  }

  private String bill(Summary run) {
    return StatisticColumns.format(billed(), run.cluster().value(billed()));
  }

  /** Returns what the change does to the bill. */
  String effect() {
    return "%s from %s to %s (%s)."
        .formatted(
            billed().equals(GroupFigures.COST) ? "the cost goes" : "the node hours go",
            bill(baseline),
            bill(run()),
            Words.signedPercent(
                run().cluster().value(billed()) / baseline.cluster().value(billed()) - 1));
  }

  List<String> findings() {
    String targets = Words.listing(goals.stream().map(Target::text).toList(), goals.size());
    String search = "In " + Words.count(found.runs(), "run") + " of other values in the policy, ";
    List<String> findings = new ArrayList<>();
    if (!found.met()) {
      findings.add(search + "none meets " + targets + ".");
    } else if (change.isEmpty()) {
      findings.add(
          "%snone meets %s steadily for less than today's %s %s."
              .formatted(search, targets, billed().replace('_', ' '), bill(baseline)));
    } else {
      findings.add(
          "%sthe cheapest that meets %s is change 1: %s %s"
              .formatted(search, targets, effect(), steadiness()));
    }
    unseen.ifPresent(
        check ->
            findings.add(
                "On %s of the load, which the search did not see, it meets every target in %s."
                    .formatted(
                        Words.count(check.targetsMet().size(), "resampling"),
                        check.targetsMet().stream().filter(met -> met == goals.size()).count())));
    if (found.met()) {
      TargetResult.of(budgets, run(), 0).forEach(budget -> findings.add(budget.sentence() + "."));
    }
    return findings;
  }

  private String steadiness() {
    if (found.checksPassed() == 0) {
      return "That may be luck: no values were found that also do in further runs. More --runs may find some.";
    }
    return "It also meets that "
        + (found.checksSeeds()
            ? "with " + Words.count(found.checksPassed(), "other seed") + " for the spot losses."
            : "under " + Spread.shifts(found.checksPassed()) + ".");
  }

  public Object toJson() {
    return Json.object(
        "set", found.values(),
        "lowers", billed(),
        "before", baseline.cluster().value(billed()),
        "after", run().cluster().value(billed()),
        "met", found.met(),
        "targets", TargetResult.toJson(TargetResult.of(goals, run(), 0)),
        "budgets", TargetResult.toJson(TargetResult.of(budgets, run(), 0)),
        "checks_passed", found.checksPassed(),
        "unseen_load", unseen.map(UnseenLoad::toJson).orElse(null),
        "runs", found.runs());
  }
}
