package headroom.planner.plan;

import headroom.planner.advise.UnseenLoad;
import headroom.planner.run.RunSpec;
import headroom.planner.search.Objectives;
import headroom.planner.search.SearchResult;
import headroom.planner.search.SettingsSearch;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.RunDifference;
import headroom.reports.stats.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;

/** Bisects below a plan's answer, and searches the scheduler's settings at each size. */
final class SizeTuner {
  /** Where no size meets the targets, settings are sought with this many times today's nodes. */
  private static final int AMPLE = 2;

  private static final int FOR_CHECKS = 2 + 2 * UnseenLoad.RESAMPLINGS;

  private final PlanRequest request;
  private final SizeCurve curve;
  private final Optional<SeedRange> seeds;
  private final Sweep sweep;
  private final RunResult asGiven;
  private final int mostRuns;
  private SortedMap<String, String> values = new TreeMap<>();
  private int runs;

  /** Every size must finish the work that the scenario finishes {@code asGiven}. */
  SizeTuner(
      PlanRequest request,
      SizeCurve curve,
      Optional<SeedRange> seeds,
      RunResult asGiven,
      int mostRuns,
      Sweep sweep) {
    this.seeds = seeds;
    this.request = request;
    this.curve = curve;
    this.asGiven = asGiven;
    this.mostRuns = mostRuns;
    this.sweep = sweep;
  }

  TunedSize tune() {
    int today = request.findGroup(request.spec().scenario()).count();
    int enough =
        curve
            .answer()
            .orElse(
                (int)
                    Math.min(
                        request.mostNodes(),
                        Math.ceil(AMPLE * Math.max(1, today) * curve.growth()) + request.spare()));
    if (curve.answer().isEmpty() && !meets(enough, left() / 2)) {
      return TunedSize.unchanged(curve, runs);
    }
    for (int tooFew = request.spare(); enough - tooFew > 1 && left() > 1; ) {
      // A search that fails uses all of its runs, so the guess leans towards a size that will do.
      int nodes = enough - Math.max(1, (enough - tooFew) / 3);
      if (meets(nodes, Math.max(2, left() / (enough - tooFew > 2 ? 3 : 1)))) {
        enough = nodes;
      } else {
        tooFew = nodes;
      }
    }
    OptionalInt nodes = values.isEmpty() ? OptionalInt.of(enough) : overSeeds(enough);
    if (nodes.isEmpty() || nodes.getAsInt() >= curve.answer().orElse(Integer.MAX_VALUE)) {
      return TunedSize.unchanged(curve, runs);
    }
    return checked(nodes.getAsInt());
  }

  /** The settings were fitted to one seed. These runs are beyond the search's bound. */
  private OptionalInt overSeeds(int nodes) {
    if (seeds.isEmpty()) {
      return OptionalInt.of(nodes);
    }
    var search =
        new SeedSearch(
            seeds.get().curves().stream().map(seed -> seed.tuned(values, nodes)).toList(),
            /* findsFewest= */ false);
    SeedSearch.runAll(List.of(search), sweep, () -> {});
    return search.deciding().answer();
  }

  private int left() {
    return mostRuns - runs - Math.min(FOR_CHECKS, mostRuns / 2);
  }

  /** Searches from the settings so far, and keeps the new ones if they meet the targets. */
  private boolean meets(int nodes, int most) {
    RunSpec spec = curve.spec(nodes);
    SearchResult found =
        new SettingsSearch(
                spec,
                run(List.of(spec)).get(0),
                Objectives.meeting(request.targets(), asGiven),
                sweep)
            .search(List.of(values), most - 1);
    runs += found.runs();
    if (found.score().met()) {
      values = found.values();
      sweep.showBest(nodes + " nodes, tuned");
    }
    return found.score().met();
  }

  private TunedSize checked(int nodes) {
    RunSpec tuned = curve.spec(nodes).with(values, "--tune");
    List<RunSpec> untuned = curve.answer().stream().mapToObj(curve::spec).toList();
    if (values.isEmpty() || mostRuns - runs < FOR_CHECKS) {
      return new TunedSize(
          curve, OptionalInt.of(nodes), values, List.of(), List.of(), List.of(), runs, cost(nodes));
    }
    List<String> losers = new ArrayList<>();
    for (RunSpec plain : untuned) {
      List<RunResult> both = run(List.of(plain, tuned));
      RunDifference.between(
              both.get(0).summary(), both.get(1).summary(), PairedApps.of(both.get(0), both.get(1)))
          .losers()
          .queues()
          .forEach(queue -> losers.add("queue " + queue.inWords()));
    }
    List<Long> met = onUnseenLoad(tuned);
    List<Long> metUntuned = untuned.isEmpty() ? List.of() : onUnseenLoad(untuned.get(0));
    return new TunedSize(
        curve, OptionalInt.of(nodes), values, losers, met, metUntuned, runs, cost(nodes));
  }

  /** These runs are beyond the search's bound too. */
  private Optional<PlanCost> cost(int nodes) {
    if (request.budgets().isEmpty() && !request.hasPrices(request.spec().scenario())) {
      return Optional.empty();
    }
    List<RunSpec> specs =
        seeds.map(SeedRange::curves).orElse(List.of(curve)).stream()
            .map(seed -> seed.spec(nodes).with(values, "--tune"))
            .toList();
    return curve.cost(sweep.inMemory(specs).stream().map(run -> run.result().summary()).toList());
  }

  private List<Long> onUnseenLoad(RunSpec spec) {
    if (asGiven.summary().cluster().applications() < UnseenLoad.FEWEST_APPLICATIONS) {
      return List.of();
    }
    return run(UnseenLoad.resamplings(spec)).stream()
        .map(RunResult::summary)
        .map(
            run ->
                request.targets().stream()
                    .filter(
                        target ->
                            !target.hasApplications(run) || target.value(run) <= target.bound())
                    .count())
        .toList();
  }

  private List<RunResult> run(List<RunSpec> specs) {
    runs += specs.size();
    return sweep.inMemory(specs).stream().map(TrialOutcome::result).toList();
  }
}
