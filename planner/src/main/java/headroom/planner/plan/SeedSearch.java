package headroom.planner.plan;

import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the size that holds over several seeds. It seeks the fewest nodes only for the seeds that
 * look hardest and easiest; the others are just run at the two ends. It runs nothing itself.
 */
final class SeedSearch {
  /** One run to make. */
  record Probe(SizeCurve curve, int nodes, Trial trial) {}

  private final List<SizeCurve> curves;
  private final boolean findsFewest;

  /** The seeds whose fewest nodes are known, or for which no size will do. */
  private final Set<SizeCurve> solved = new LinkedHashSet<>();

  private @Nullable SizeCurve solving;
  private boolean hasSolvedAnEasyOne;

  /**
   * Takes a curve for each seed. Unless {@code findsFewest}, the low end of the range is not
   * sought.
   */
  SeedSearch(List<SizeCurve> curves, boolean findsFewest) {
    this.curves = curves;
    this.findsFewest = findsFewest;
    solving = curves.get(0);
  }

  /**
   * Runs searches to their ends. They advance together, so that a batch has a run for each core.
   */
  static void runAll(List<SeedSearch> searches, Sweep sweep, Runnable afterEachBatch) {
    for (List<Probe> probes = next(searches); !probes.isEmpty(); probes = next(searches)) {
      List<TrialOutcome> outcomes = sweep.outcomes(probes.stream().map(Probe::trial).toList());
      for (int i = 0; i < probes.size(); i++) {
        probes.get(i).curve.record(probes.get(i).nodes, outcomes.get(i));
      }
      afterEachBatch.run();
    }
  }

  private static List<Probe> next(List<SeedSearch> searches) {
    return searches.stream().flatMap(search -> search.next().stream()).toList();
  }

  List<SizeCurve> curves() {
    return curves;
  }

  /** Returns the curve of the seed whose answer is the answer for all. */
  SizeCurve deciding() {
    List<SizeCurve> hardestFirst =
        solved.stream().sorted(Comparator.comparingInt(SeedSearch::need).reversed()).toList();
    return hardestFirst.isEmpty()
        ? curves.get(0)
        : hardestFirst.get(Math.min(mayMiss(), hardestFirst.size() - 1));
  }

  private int mayMiss() {
    return curves.size() - SeedRange.mustMeet(curves.size());
  }

  private List<Probe> next() {
    while (true) {
      SizeCurve curve = solving;
      if (curve != null) {
        List<Integer> sizes = curve.nextSizes();
        if (!sizes.isEmpty()) {
          return sizes.stream().map(nodes -> new Probe(curve, nodes, curve.trial(nodes))).toList();
        }
        solved.add(curve);
        solving = null;
      }
      List<Probe> probes = towardsAnswer();
      if (probes.isEmpty() && solving == null && findsFewest && deciding().answer().isPresent()) {
        probes = towardsFewest();
      }
      if (solving == null) {
        return probes;
      }
    }
  }

  /**
   * Returns runs at the answer so far, or chooses a seed to solve, or does neither if it stands.
   */
  private List<Probe> towardsAnswer() {
    int nodes = need(deciding());
    List<SizeCurve> open =
        curves.stream().filter(curve -> !solved.contains(curve) || need(curve) < nodes).toList();
    if (deciding().answer().isEmpty()) {
      solving = solved.size() > mayMiss() ? null : open.get(0);
      return List.of();
    }
    Comparator<SizeCurve> byRatio =
        Comparator.<SizeCurve>comparingDouble(curve -> curve.ratio(nodes))
            .thenComparingDouble(curve -> curve.largestValue(nodes));
    List<SizeCurve> untried =
        open.stream().filter(curve -> !curve.sizes().contains(nodes)).toList();
    solving =
        open.stream()
            .filter(curve -> !untried.contains(curve) && !curve.met(nodes))
            .max(byRatio)
            .orElse(null);
    if (solving != null) {
      // It may have met the targets with fewer nodes, but that was luck.
      solving.ignoreSizesBelow(nodes);
      solved.remove(solving);
      return List.of();
    }
    if (untried.isEmpty() && solved.size() <= mayMiss()) {
      solving = open.stream().filter(curve -> !solved.contains(curve)).max(byRatio).orElseThrow();
    }
    // Those that have only missed so far go first, since they may move the answer once more.
    List<SizeCurve> doubtful = untried.stream().filter(curve -> curve.answer().isEmpty()).toList();
    return (doubtful.isEmpty() ? untried : doubtful)
        .stream()
            .map(curve -> new Probe(curve, nodes, new Trial(curve.spec(nodes), null)))
            .toList();
  }

  /** Does the same for the fewest nodes with which any seed meets the targets. */
  private List<Probe> towardsFewest() {
    int fewest = curves.stream().mapToInt(SeedSearch::need).min().orElseThrow();
    List<SizeCurve> open =
        curves.stream()
            .filter(curve -> !solved.contains(curve) && curve.mayMeetWith(fewest - 1))
            .toList();
    if (hasSolvedAnEasyOne && solved.stream().anyMatch(curve -> need(curve) == fewest)) {
      return open.stream()
          .map(curve -> new Probe(curve, fewest - 1, curve.trialForVerdict(fewest - 1)))
          .toList();
    }
    hasSolvedAnEasyOne = true;
    solving =
        open.stream()
            .min(
                Comparator.comparingInt(SeedSearch::need)
                    .thenComparingDouble(curve -> curve.ratio(need(curve))))
            .orElse(null);
    return List.of();
  }

  private static int need(SizeCurve curve) {
    return curve.answer().orElse(Integer.MAX_VALUE);
  }
}
