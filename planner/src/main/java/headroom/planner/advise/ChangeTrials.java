package headroom.planner.advise;

import headroom.models.release.ValidSettings;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.planner.search.ChangeScope;
import headroom.planner.search.PolicySearch;
import headroom.planner.search.SearchResult;
import headroom.planner.search.SettingsSearch;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.stats.RunResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs changes against the scenario as it is, each once and within the runs that are allowed. */
final class ChangeTrials {
  private static final Logger LOG = LoggerFactory.getLogger(ChangeTrials.class);

  private static final int RIVALS = 3;

  final RunSpec spec;
  final RunResult baseline;
  final RankingMetric metric;
  final TriedChange asItIs;
  final int mostRuns;

  private final Sweep sweep;
  private final List<Target> targets;
  private final ValidSettings valid;

  /** For the values of each change that was tried, the change that it was built on. */
  private final Map<Map<String, String>, TriedChange> parents = new HashMap<>();

  private List<RunResult> resampledAsItIs = List.of();
  private int runs = 1;

  ChangeTrials(RunSpec spec, List<Target> targets, OptionalInt mostRuns, Sweep sweep) {
    this.sweep = sweep;
    this.spec = sweep.shared(spec);
    this.targets = targets;
    baseline = sweep.inMemory(List.of(this.spec)).get(0).result();
    // A search for targets ends when they are met. One without any tends to use all of its runs.
    this.mostRuns =
        mostRuns.orElse(
            SettingsSearch.defaultRuns(baseline.summary()) / (targets.isEmpty() ? 2 : 1));
    valid = ValidSettings.of(spec.scenario());
    metric = RankingMetric.of(targets, baseline.summary());
    asItIs = metric.measure(ProposedChange.NONE, baseline, baseline);
    parents.put(Map.of(), asItIs);
  }

  int runs() {
    return runs;
  }

  int left() {
    return mostRuns - runs;
  }

  RunSpec spec(ProposedChange change) {
    return spec.with(change.values(), "advice");
  }

  TriedChange parent(TriedChange item) {
    return parents.getOrDefault(item.change().values(), asItIs);
  }

  List<TriedChange> run(List<ProposedChange> changes, int most) {
    return run(List.of(asItIs), parent -> changes, most);
  }

  /**
   * Runs the first of each parent's new extensions. One that the scheduler would refuse is dropped.
   */
  List<TriedChange> run(
      List<TriedChange> builtOn, Function<TriedChange, List<ProposedChange>> extensions, int most) {
    List<ProposedChange> changes = new ArrayList<>();
    for (TriedChange parent : builtOn) {
      for (ProposedChange extension : extensions.apply(parent)) {
        ProposedChange change = parent.change().and(extension);
        if (changes.size() < Math.min(most, left())
            && valid.allows(change.values())
            && parents.putIfAbsent(change.values(), parent) == null) {
          LOG.debug("trying {}", change.text());
          changes.add(change);
        }
      }
    }
    runs += changes.size();
    Map<Integer, TriedChange> byPosition = new TreeMap<>();
    sweep.run(
        changes.stream().map(change -> new Trial(spec(change), null)).toList(),
        (position, outcome) ->
            outcome
                .unlessRefused()
                .ifPresent(
                    run ->
                        byPosition.put(
                            position, metric.measure(changes.get(position), baseline, run))));
    return List.copyOf(byPosition.values());
  }

  PolicySearch.CheapestPolicy searchPolicies(List<Target> goals, int most) {
    var found = new PolicySearch(spec, baseline, goals, sweep).search(most);
    runs += found.runs();
    return found;
  }

  /** Searches from some changes, and returns the values that it finds. */
  SortedMap<String, String> search(List<TriedChange> starts, int most) {
    SearchResult found =
        new SettingsSearch(spec, baseline, metric.objective(baseline), sweep)
            .search(
                starts.stream().map(start -> start.change().values()).toList(),
                Math.min(most, left()));
    runs += found.runs();
    return found.values();
  }

  /**
   * Runs the first few of the ranked changes at half the assumed use of the CPU, if that counts.
   */
  Optional<HalfCpuUse> atHalfCpuUse(List<TriedChange> ranked) {
    if (ranked.isEmpty()
        || left() < 2
        || !(baseline.summary().restsOnAssumedCpu()
            || ranked.get(0).summary().restsOnAssumedCpu())) {
      return Optional.empty();
    }
    RunSpec half = spec.withAssumedCpuTimes(0.5);
    // Settings are not set against nodes, which cost money.
    List<ProposedChange> changes =
        ranked.stream()
            .map(TriedChange::change)
            .filter(
                change ->
                    ChangeScope.of(change.values())
                        == ChangeScope.of(ranked.get(0).change().values()))
            .limit(Math.min(RIVALS, left() - 1))
            .toList();
    List<RunResult> results =
        results(
            Stream.concat(
                    Stream.of(half),
                    changes.stream().map(change -> half.with(change.values(), "advice")))
                .toList());
    List<TriedChange> tried =
        IntStream.range(0, changes.size())
            .mapToObj(i -> metric.measure(changes.get(i), results.get(0), results.get(i + 1)))
            .toList();
    TriedChange best = Collections.min(tried, metric.bestFirst());
    return Optional.of(
        new HalfCpuUse(tried.get(0), metric.isClearlyBetter(best, tried.get(0)) ? best : null));
  }

  private boolean canResample() {
    return baseline.summary().cluster().applications() >= UnseenLoad.FEWEST_APPLICATIONS;
  }

  /** Returns nothing if the runs do not suffice. */
  Optional<UnseenLoad> onUnseenLoad(ProposedChange change) {
    if (!canResample() || left() < 2 * UnseenLoad.RESAMPLINGS - resampledAsItIs.size()) {
      return Optional.empty();
    }
    if (resampledAsItIs.isEmpty()) {
      resampledAsItIs = results(UnseenLoad.resamplings(spec));
    }
    // Under 'until', a resampling may move all of a queue's applications beyond the end.
    if (!resampledAsItIs.stream()
        .allMatch(
            run -> targets.stream().allMatch(target -> target.hasApplications(run.summary())))) {
      return Optional.empty();
    }
    return Optional.of(
        UnseenLoad.of(
            change,
            targets,
            metric,
            resampledAsItIs,
            results(UnseenLoad.resamplings(spec(change)))));
  }

  private List<RunResult> results(List<RunSpec> specs) {
    runs += specs.size();
    return sweep.inMemory(specs).stream().map(TrialOutcome::result).toList();
  }
}
