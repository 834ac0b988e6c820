package headroom.planner.advise;

import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.explain.Endings;
import headroom.reports.explain.Observations;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupDifference;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Changes that were proved by a run, each list best first.
 *
 * @param refusals how many applications were rejected or failed, and why
 * @param policy the cheapest values of the autoscaling policies, if there are any
 * @param ranked settings that help, and changes of nodes if no setting helps much
 * @param inApplications changes that the applications' owners would have to make
 * @param alsoByNodes changes of nodes, where settings come first because they are free
 * @param safeguards changes that stop an overbooking, at the price of time
 * @param checks of the best settings on unseen load; those that failed are no longer ranked
 * @param halfCpuUse present if the first change's figures rest on an assumed use of the CPU
 * @param needsNodes whether only more or larger nodes help much
 * @param settingsTried how many changes of the scheduler's settings were run
 * @param runs how many were made in all, the baseline included
 */
public record Advice(
    TriedChange asItIs,
    List<String> refusals,
    RankingMetric metric,
    Optional<PolicyAdvice> policy,
    List<TriedChange> ranked,
    List<TriedChange> inApplications,
    List<TriedChange> alsoByNodes,
    List<TriedChange> safeguards,
    List<UnseenLoad> checks,
    Optional<HalfCpuUse> halfCpuUse,
    boolean needsNodes,
    int settingsTried,
    int runs) {
  private static final int LOSERS_NAMED = 4;
  private static final int REASONS_NAMED = 4;

  public Summary baseline() {
    return asItIs.summary();
  }

  public List<TriedChange> all() {
    return Stream.of(first(), inApplications, alsoByNodes, safeguards)
        .flatMap(List::stream)
        .toList();
  }

  /** Returns the change of the policies, if there is one, and then the ranked ones. */
  public List<TriedChange> first() {
    return Stream.concat(policy.flatMap(PolicyAdvice::change).stream(), ranked.stream()).toList();
  }

  private Optional<PolicyAdvice> policyOf(TriedChange item) {
    return policy.filter(found -> found.change().filter(item::equals).isPresent());
  }

  /** Returns a short name for each of {@link #all}, by its settings. No two are the same. */
  List<String> labels() {
    return ChangeLabels.of(all().stream().map(TriedChange::change).toList());
  }

  /** Says what one of {@link #all} is against, and by what means if another is against the same. */
  public String title(TriedChange item) {
    String purpose = purpose(item);
    return all().stream().filter(other -> purpose(other).equals(purpose)).count() > 1
        ? purpose + ", by " + labels().get(all().indexOf(item))
        : purpose;
  }

  private static String purpose(TriedChange item) {
    return "Against " + Words.listing(item.change().reasons(), REASONS_NAMED);
  }

  /** Returns the best change of the scheduler's settings alone. */
  public Optional<TriedChange> bestSettings() {
    return ranked.stream().filter(item -> !item.change().costsNodes()).findFirst();
  }

  public Optional<UnseenLoad> check(TriedChange item) {
    return checks.stream().filter(check -> check.change().equals(item.change())).findFirst();
  }

  /** Returns the gist in plain sentences. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    Endings.earlyEnd(baseline()).ifPresent(findings::add);
    findings.addAll(refusals);
    policy.map(PolicyAdvice::findings).ifPresent(findings::addAll);
    findings.add(
        "As it is, the "
            + metricName(asItIs)
            + " is "
            + format(asItIs.before())
            + asItIs.bottlenecks().stream()
                .findFirst()
                .map(worst -> "; the largest cause of waiting is " + worst.title())
                .orElse("")
            + ".");
    contention().ifPresent(findings::add);
    findings.addAll(aboutSettings());
    inApplications.stream()
        .findFirst()
        .ifPresent(
            item ->
                findings.add(
                    "The best change in the applications themselves is "
                        + item.change().brief()
                        + ": "
                        + effect(item)));
    if (needsNodes) {
      findings.add(
          "None of the %s tried helps much with the %s; more nodes, or larger ones, do. 'headroom plan' finds the fewest that meet a target."
              .formatted(Words.count(settingsTried, "setting"), metric.name()));
    }
    halfCpuUse.map(this::inWords).ifPresent(findings::add);
    Observations.oversubscribedCpu(baseline()).ifPresent(findings::add);
    Observations.unbookedResources(baseline()).ifPresent(findings::add);
    Observations.estimatedShapes(baseline()).ifPresent(findings::add);
    return findings;
  }

  private Optional<String> contention() {
    GroupStatistics group = metric.target().group(baseline());
    double contentionMs = GroupFigures.contentionMs(group);
    return !Candidates.suffersContention(group) || contentionMs < (double) group.unmetMs()
        ? Optional.empty()
        : Optional.of(
            "Contention costs more than waiting%s: applications lose %s in all because their tasks share cores, and wait %s for containers. Running more at once cannot win that back."
                .formatted(
                    metric.target().queue().isEmpty() ? "" : " in " + metric.target().queue(),
                    Words.duration(contentionMs),
                    Words.duration((double) group.unmetMs())));
  }

  private String inWords(HalfCpuUse half) {
    TriedChange first = half.first();
    TriedChange better = half.better();
    return "This rests on an assumed use of the CPU. At half that use, with change %s the %s%s%s.%s"
        .formatted(
            first().size() - ranked.size() + 1,
            metric.name(),
            move(first.before(), first.after()),
            metric.targets().isEmpty()
                ? ""
                : ", and it meets "
                    + targetsMet(first)
                    + " of "
                    + Words.count(metric.targets().size(), "target"),
            better == null
                ? ""
                : " Then "
                    + better.change().brief()
                    + " is better, with "
                    + format(better.after())
                    + ".");
  }

  private List<String> aboutSettings() {
    List<String> findings = new ArrayList<>();
    String tried = Words.count(settingsTried, "setting") + " tried";
    for (UnseenLoad check : checks) {
      if (ranked.stream().noneMatch(item -> item.change().equals(check.change()))) {
        findings.add(
            "Not advised, since its gain is chance: "
                + check.change().brief()
                + ". "
                + inWords(check));
      }
    }
    TriedChange best = bestSettings().orElse(null);
    if (best == null) {
      if (!needsNodes) {
        findings.add(
            settingsTried == 0
                ? "No setting was tried: its causes of waiting suggest no change to try, or --runs allows none."
                : "None of the " + tried + " helps by 1% or more.");
      }
      return findings;
    }
    findings.add("The best of the " + tried + " is " + best.change().brief() + ": " + effect(best));
    List<Target> targets = metric.targets();
    if (!targets.isEmpty() && !asItIs.score().met()) {
      findings.add(
          best.score().met()
              ? "It meets "
                  + (targets.size() == 1 ? "the target" : "all " + targets.size() + " targets")
                  + " on the nodes that there are."
              : "None of them meets every target: it meets %s of %s, against %s as it is. More --runs may, and 'headroom plan --tune' finds the fewest nodes that do."
                  .formatted(targetsMet(best), targets.size(), targetsMet(asItIs)));
    }
    findings.add(
        check(best)
            .map(this::inWords)
            .orElse(
                baseline().cluster().applications() < UnseenLoad.FEWEST_APPLICATIONS
                    ? "The workload has too few applications to resample, so the gain is proved for these alone."
                    : "It was not checked on load that the search did not see; more --runs allow that."));
    return findings;
  }

  public long targetsMet(TriedChange item) {
    return item.verdicts(metric.targets()).stream().filter(TargetResult::isMet).count();
  }

  private String inWords(UnseenLoad check) {
    String met =
        metric.targets().isEmpty()
            ? ""
            : ", and it meets %s of %s"
                .formatted(
                    Words.listing(
                        check.targetsMet().stream().map(String::valueOf).toList(),
                        UnseenLoad.RESAMPLINGS),
                    Words.count(metric.targets().size(), "target"));
    return "On %s of the load, which the search did not see, the %s%s%s."
        .formatted(
            Words.count(check.targetsMet().size(), "resampling"),
            metric.name(),
            move(check.before(), check.after()),
            met);
  }

  private String move(double from, double to) {
    double gain = TriedChange.fall(from, to);
    String share =
        Double.isFinite(gain)
            ? " (" + Words.percent(Math.abs(gain)) + (gain < 0 ? " worse)" : " better)")
            : "";
    return format(from).equals(format(to))
        ? " stays " + format(from)
        : " goes from " + format(from) + " to " + format(to) + share;
  }

  /** Returns what a change does to the statistic and, if that is little, what else it gains. */
  public String effect(TriedChange item) {
    return policyOf(item).map(PolicyAdvice::effect).orElseGet(() -> effectOnStatistic(item));
  }

  private String effectOnStatistic(TriedChange item) {
    GroupDifference cluster = item.losers().cluster();
    String aside =
        RankingMetric.isNoise(item.gain())
            ? metric.sideGain(baseline(), item.summary()).map(gain -> " " + gain).orElse("")
            : "";
    if (Double.isInfinite(item.before()) && cluster.recovered() > 0) {
      return moreFinish(cluster.recovered())
          + (Double.isFinite(metric.target().value(item.summary()))
              ? ", and the "
                  + metric.name()
                  + " is "
                  + format(metric.target().value(item.summary()))
              : "")
          + ".";
    }
    return "the "
        + metricName(item)
        + move(item.before(), item.after())
        + (cluster.recovered() == 0 ? "" : ", and " + moreFinish(cluster.recovered()))
        + "."
        + aside;
  }

  /** Returns what a change costs, and whom. */
  public List<String> sideEffects(TriedChange item) {
    List<String> losers =
        Stream.concat(
                item.losers().queues().stream().map(queue -> "queue " + queue.inWords()),
                item.losers().users().stream().map(user -> "user " + user.inWords()))
            .toList();
    List<String> sentences = new ArrayList<>();
    sentences.add(
        losers.isEmpty()
            ? "No queue or user gets worse."
            : "The runtime gets worse for " + Words.listing(losers, LOSERS_NAMED) + ".");
    List<String> idle =
        baseline().queues().entrySet().stream()
            .filter(
                queue ->
                    queue.getValue().applications() == 0 && item.change().touches(queue.getKey()))
            .map(Map.Entry::getKey)
            .toList();
    if (!idle.isEmpty()) {
      sentences.add(
          "It also changes "
              + Words.listing(idle, LOSERS_NAMED)
              + ", where this workload has no work to show the cost.");
    }
    long morePreempted = Math.round(rise(item, "preempted_containers"));
    if (morePreempted > 0) {
      sentences.add(
          "Preemption kills "
              + Words.count(morePreempted, "more container")
              + ", and "
              + Words.work(Math.max(0, rise(item, "preempted_mb_s")))
              + " more work with them.");
    }
    policyOf(item)
        .map(PolicyAdvice::cautions)
        .ifPresentOrElse(sentences::addAll, () -> changeOfBill(item).ifPresent(sentences::add));
    sentences.addAll(item.change().cautions());
    return sentences;
  }

  private Optional<String> changeOfBill(TriedChange item) {
    double before = GroupFigures.cost(baseline().cluster());
    double after = GroupFigures.cost(item.summary().cluster());
    return RankingMetric.isNoise(TriedChange.fall(before, after))
        ? Optional.empty()
        : Optional.of(
            "The cost goes from %s to %s.".formatted(Words.money(before), Words.money(after)));
  }

  private static String moreFinish(long count) {
    return Words.count(count, "more application") + (count == 1 ? " finishes" : " finish");
  }

  private double rise(TriedChange item, String figure) {
    return item.summary().cluster().value(figure) - baseline().cluster().value(figure);
  }

  private String metricName(TriedChange item) {
    GroupDifference cluster = item.losers().cluster();
    if (cluster.unfinishedBefore() + cluster.unfinishedAfter() == 0
        || Double.isInfinite(item.before())) {
      return metric.name();
    }
    return metric.name()
        + " of the applications that finish"
        + (item.equals(asItIs) ? "" : " either way");
  }

  private String format(double value) {
    return Double.isFinite(value)
        ? metric.target().format(value)
        : "unknown, since no application finishes";
  }
}
