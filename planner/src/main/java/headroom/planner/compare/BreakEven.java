package headroom.planner.compare;

import headroom.engine.work.ContentionSettings;
import headroom.reports.chart.Axis;
import headroom.reports.chart.Chart;
import headroom.reports.chart.Style;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.CpuLoad;
import headroom.reports.stats.GroupDifference;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.RuntimeChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The assumed CPU use at which one of two calculators takes the lead from the other. Booking vcores
 * makes work wait, and not booking them slows it by as much as it really computes.
 */
public final class BreakEven {
  /** The search ends when two uses are this close, and draws a line between them. */
  private static final double CLOSE_ENOUGH = 0.04;

  private static final int MOST_STEPS = 8;

  /**
   * Both variants at one use.
   *
   * @param factor on the use that they assume
   * @param mean from the leader's mean runtime to the rival's
   */
  private record Probe(double factor, double use, RuntimeChange mean, Optional<Winner> winner) {
    boolean isAhead(Variant variant) {
      return winner.filter(found -> found.best().variant().equals(variant)).isPresent();
    }

    boolean isClearlyAhead(Variant variant) {
      return isAhead(variant) && winner.orElseThrow().tied().isEmpty();
    }
  }

  /**
   * Where the leader's lead ends.
   *
   * @param rivalWins whether the other wins beyond it; if not, they are too close to call
   */
  private record Change(double use, boolean upward, boolean rivalWins) {}

  private final Comparison.Finished leader;
  private final Comparison.Finished rival;
  private final NavigableMap<Double, Probe> probes = new TreeMap<>();
  private final List<Change> changes = new ArrayList<>();
  private final Reruns reruns;

  private BreakEven(Comparison.Finished leader, Comparison.Finished rival, Reruns reruns) {
    this.leader = leader;
    this.rival = rival;
    this.reruns = reruns;
  }

  /** Searches, if use was assumed and the leading variant has a twin with another calculator. */
  static Optional<BreakEven> find(List<Comparison.Finished> variants, Reruns reruns) {
    Map<Map<String, String>, Comparison.Finished> byKeys =
        variants.stream().collect(Collectors.toMap(Comparison.Finished::keys, variant -> variant));
    List<Comparison.Finished> ranking =
        Winner.among(variants.stream().map(Comparison.Finished::entrant).toList()).stream()
            .flatMap(winner -> winner.ranking().stream())
            .map(entrant -> Objects.requireNonNull(byKeys.get(entrant.variant().keys())))
            .filter(variant -> CpuLoad.assumedUse(variant.summary()) > 0)
            .toList();
    Optional<BreakEven> found =
        ranking.stream()
            .filter(other -> differInCalculator(ranking.get(0), other))
            .findFirst()
            .map(other -> new BreakEven(ranking.get(0), other, reruns));
    found.ifPresent(BreakEven::search);
    return found;
  }

  /** Another scheduler or scenario file may bring one too, which shows in what is booked. */
  private static boolean differInCalculator(Comparison.Finished one, Comparison.Finished other) {
    List<String> keys =
        one.keys().keySet().stream()
            .filter(key -> !Objects.equals(one.keys().get(key), other.keys().get(key)))
            .toList();
    return keys.size() == 1
        && (keys.get(0).endsWith("calculator")
            || CpuLoad.booksVcores(one.summary()) != CpuLoad.booksVcores(other.summary()));
  }

  private void search() {
    probes.put(1.0, probe(1, leader.run().result(), rival.run().result()));
    follow(List.of(0.5, 0.0));
    if (probe(1).use < 1) {
      follow(List.of((double) ContentionSettings.LARGEST_FACTOR));
    }
  }

  /** Goes away from the assumed use until the rival wins, and then back to where the lead ended. */
  private void follow(List<Double> factors) {
    boolean upward = factors.get(0) > 1;
    for (double factor : factors) {
      if (probe(factor).isClearlyAhead(rival.variant())) {
        changes.add(
            new Change(lastUse(upward, probe -> probe.isAhead(leader.variant())), upward, true));
        return;
      }
    }
    Predicate<Probe> wins = probe -> probe.isClearlyAhead(leader.variant());
    if (wins.test(probe(1)) && !factors.stream().map(this::probe).allMatch(wins)) {
      changes.add(new Change(lastUse(upward, wins), upward, false));
    }
  }

  /** Bisects for the use up to which something holds that does at the assumed one. */
  private double lastUse(boolean upward, Predicate<Probe> holds) {
    NavigableMap<Double, Probe> outward = upward ? probes : probes.descendingMap();
    for (int step = 0; ; step++) {
      Probe beyond =
          outward.tailMap(1.0, false).values().stream()
              .filter(holds.negate())
              .findFirst()
              .orElseThrow();
      Probe within = Objects.requireNonNull(outward.lowerEntry(beyond.factor)).getValue();
      double middle = (within.use + beyond.use) / 2;
      if (Math.abs(within.use - beyond.use) <= CLOSE_ENOUGH || step == MOST_STEPS) {
        double share = within.mean.relative() / (within.mean.relative() - beyond.mean.relative());
        return share >= 0 && share <= 1 ? within.use + share * (beyond.use - within.use) : middle;
      }
      // Use follows the factor, until some tasks compute all the time. So scale the lower one up.
      Probe lower = upward || beyond.use == 0 ? within : beyond;
      probe(lower.factor * middle / lower.use);
    }
  }

  private Probe probe(double factor) {
    return probes.computeIfAbsent(
        factor,
        unused -> {
          List<Supplier<RunResult>> results = reruns.atCpuUse(List.of(leader, rival), factor);
          return probe(factor, results.get(0).get(), results.get(1).get());
        });
  }

  private Probe probe(double factor, RunResult ofLeader, RunResult ofRival) {
    GroupDifference difference = GroupDifference.ofAll(ofLeader, ofRival);
    // Below the assumed use, a variant that nothing slowed is not run again.
    double use =
        factor < 1 && !leader.summary().restsOnAssumedCpu()
            ? factor * CpuLoad.assumedUse(leader.summary())
            : CpuLoad.assumedUse(ofLeader.summary());
    return new Probe(
        factor,
        use,
        difference.mean(),
        Winner.among(
            List.of(
                leader.entrant().with(GroupDifference.ofAll(ofLeader, ofLeader)),
                rival.entrant().with(difference))));
  }

  List<String> sentences() {
    if (changes.isEmpty()) {
      boolean wins = probe(1).isClearlyAhead(leader.variant());
      return List.of(
          (wins
                  ? "The order does not change: %s is ahead of %s at each CPU use tried, from none to full."
                  : "At no CPU use tried, from none to full, is %2$s clearly ahead of %1$s.")
              .formatted(leader.label(), rival.label()));
    }
    return changes.stream().map(this::sentence).toList();
  }

  private String sentence(Change change) {
    String side = change.upward ? "above" : "below";
    return change.rivalWins
        ? "The winner changes at a CPU use of about %s: %s that, %s is ahead of %s."
            .formatted(Words.percent(change.use), side, rival.label(), leader.label())
        : "The lead of %s ends at a CPU use of about %s: %s that, it and %s are too close to call."
            .formatted(leader.label(), Words.percent(change.use), side, rival.label());
  }

  /** Returns the mean runtime of both at each use that was tried. */
  Chart chart() {
    var chart =
        new Chart(
            "Mean runtime by assumed CPU use",
            Axis.number("Assumed CPU use, % of a task's time"),
            Axis.duration("Mean runtime"));
    double[] percent = probes.values().stream().mapToDouble(probe -> 100 * probe.use).toArray();
    chart.add(
        leader.label(),
        Style.DOTTED_LINE,
        percent,
        probes.values().stream().mapToDouble(probe -> probe.mean.beforeMs()).toArray());
    chart.add(
        rival.label(),
        Style.DOTTED_LINE,
        percent,
        probes.values().stream().mapToDouble(probe -> probe.mean.afterMs()).toArray());
    changes.forEach(
        change ->
            chart.verticalLine("The lead ends at " + Words.percent(change.use), 100 * change.use));
    return chart;
  }

  Object toJson() {
    return changes.stream()
        .map(
            change -> {
              Map<String, String> beyond = change.rivalWins ? rival.keys() : null;
              return Json.object(
                  "use",
                  change.use,
                  "below",
                  change.upward ? leader.keys() : beyond,
                  "above",
                  change.upward ? beyond : leader.keys());
            })
        .toList();
  }
}
