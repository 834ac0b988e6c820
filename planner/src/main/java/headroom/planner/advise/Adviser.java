package headroom.planner.advise;

import headroom.planner.run.Refusals;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.planner.search.Score;
import headroom.planner.sweep.Sweep;
import headroom.reports.explain.Endings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * Runs the changes that the causes of waiting suggest, builds on the best, since one limit often
 * hides another, and searches on from there.
 */
public final class Adviser {
  private static final int FIRST_CAUSES = 6;
  private static final int FURTHER_CAUSES = 2;
  private static final int FURTHER_ROUNDS = 2;
  private static final int BUILT_ON = 3;
  private static final int MOST_SHOWN = 8;

  /** The runs that are kept back from the search, for the checks and for changes of nodes. */
  private static final int AFTER_THE_SEARCH = 24;

  private final List<Target> targets;
  private final ChangeTrials trials;
  private final RankingMetric metric;
  private final TriedChange asItIs;

  private Adviser(List<Target> targets, ChangeTrials trials) {
    this.targets = targets;
    this.trials = trials;
    metric = trials.metric;
    asItIs = trials.asItIs;
  }

  /** Makes at most that many runs, or else as many as suit the size of the workload. */
  public static Advice advise(
      RunSpec spec, List<Target> targets, OptionalInt mostRuns, Sweep sweep) {
    List<Target> goals = targets.stream().filter(target -> !target.isBudget()).toList();
    List<Target> budgets = targets.stream().filter(Target::isBudget).toList();
    var trials = new ChangeTrials(spec, goals, mostRuns, sweep);
    // One that cannot be measured is refused now, and not after the search.
    budgets.forEach(budget -> budget.value(trials.baseline.summary()));
    return new Adviser(goals, trials).advise(PolicyAdvice.search(trials, budgets));
  }

  private Advice advise(Optional<PolicyAdvice> policy) {
    int beforeRemedies = trials.runs();
    Candidates candidates = candidates(asItIs);
    List<TriedChange> remedies = remedies(candidates);
    int remediesTried = trials.runs() - beforeRemedies;
    List<ProposedChange> ofApplications = new ArrayList<>(candidates.ofApplications(FIRST_CAUSES));
    if (!hardlyWaits()) {
      ofApplications.addAll(new ApplicationChanges(trials.spec).all());
    }
    List<TriedChange> inApplications = helpful(trials.run(ofApplications, trials.left() / 4));

    List<TriedChange> ranked = new ArrayList<>(helpful(remedies));
    int beforeSearch = trials.runs();
    search(remedies, ranked)
        .ifPresent(
            found -> {
              ranked.removeIf(other -> supersedes(found, other));
              ranked.add(found);
            });
    ranked.sort(metric.bestFirst());
    int settingsTried = remediesTried + trials.runs() - beforeSearch;
    List<UnseenLoad> checks = dropNoise(ranked);

    // Vcores, then nodes: each is ranked only if nothing cheaper helps much.
    boolean settingsHelp = helpsMuch(ranked);
    List<TriedChange> withMoreNodes = new ArrayList<>();
    List<TriedChange> safeguards =
        candidates.safeguard().stream()
            .flatMap(
                change ->
                    Stream.concat(remedies.stream(), trials.run(List.of(change), 1).stream())
                        .filter(item -> item.change().values().equals(change.values())))
            .filter(item -> !ranked.contains(item))
            .toList();
    for (List<ProposedChange> kind :
        List.of(
            candidates.vcores(),
            Stream.concat(candidates.nodes().stream(), candidates.largerPolicies().stream())
                .toList())) {
      (helpsMuch(ranked) || helpsMuch(inApplications) ? withMoreNodes : ranked)
          .addAll(helpful(trials.run(kind, trials.left())));
    }
    ranked.sort(metric.bestFirst());
    withMoreNodes.sort(metric.bestFirst());

    Optional<HalfCpuUse> halfCpuUse = trials.atHalfCpuUse(ranked);

    List<String> refusals = new ArrayList<>();
    Endings.refusals(asItIs.summary().cluster(), "the figures below leave them out")
        .ifPresent(refusals::add);
    refusals.addAll(Refusals.firstByQueue(trials.baseline.apps(), asItIs.summary()));
    return new Advice(
        asItIs,
        refusals,
        metric,
        policy,
        ranked,
        inApplications,
        withMoreNodes,
        safeguards,
        checks,
        halfCpuUse,
        !settingsHelp
            && policy.flatMap(PolicyAdvice::change).isEmpty()
            && !helpsMuch(inApplications)
            && ranked.stream().anyMatch(item -> item.change().costsNodes()),
        settingsTried,
        trials.runs());
  }

  /** Runs what the causes suggest, in at most a quarter of a large allowance. */
  private List<TriedChange> remedies(Candidates candidates) {
    int most = Math.max(trials.mostRuns / 4, Math.min(trials.mostRuns / 2, 2 * AFTER_THE_SEARCH));
    List<TriedChange> latest = trials.run(candidates.settings(FIRST_CAUSES), most);
    List<TriedChange> all = new ArrayList<>(latest);
    for (int round = 0; round < FURTHER_ROUNDS; round++) {
      latest =
          trials.run(
              mostPromising(latest),
              parent -> candidates(parent).settings(FURTHER_CAUSES),
              most - all.size());
      all.addAll(latest);
    }
    return all;
  }

  /** Returns what the search finds, if no listed change is as good and as short. */
  private Optional<TriedChange> search(List<TriedChange> remedies, List<TriedChange> listed) {
    List<TriedChange> starts =
        remedies.stream()
            .sorted(Comparator.comparing(TriedChange::score, Score.BEST_FIRST))
            .limit(1)
            .toList();
    int most = trials.left() - Math.min(AFTER_THE_SEARCH, trials.left() / 2) - 1;
    if (asItIs.score().met() || hardlyWaits() || most < 1) {
      return Optional.empty();
    }
    SortedMap<String, String> values = trials.search(starts, most);
    String reason = targets.isEmpty() ? "the waiting as a whole" : "the missed targets";
    return Stream.concat(
            trials.run(List.of(ProposedChange.of(values, reason)), 1).stream(), remedies.stream())
        .filter(
            found ->
                found.change().values().equals(values)
                    && !found.breaksWork()
                    && metric.isClearlyBetter(found, asItIs))
        .filter(
            found ->
                listed.stream()
                    .allMatch(
                        other -> metric.isClearlyBetter(found, other) || supersedes(found, other)))
        .findFirst();
  }

  /** Returns whether no queue waits for long enough that a setting could gain more than noise. */
  private boolean hardlyWaits() {
    return asItIs.summary().applicationsLeft() == 0
        && asItIs.summary().queues().values().stream()
            .allMatch(
                queue ->
                    (double) queue.unmetMs()
                        <= Score.NOISE
                            * queue.value("finished")
                            * queue.value("finite_mean_runtime"))
        && targets.isEmpty();
  }

  /** Returns whether a change is as good as another, and shorter or safer. */
  private boolean supersedes(TriedChange item, TriedChange other) {
    Comparator<ProposedChange> plainestFirst =
        Comparator.comparingInt((ProposedChange change) -> change.values().size())
            .thenComparingInt(change -> change.cautions().size());
    return plainestFirst.compare(item.change(), other.change()) < 0
        && !metric.isClearlyBetter(other, item);
  }

  /** Checks the best change on unseen load, and the next if its gain was chance. */
  private List<UnseenLoad> dropNoise(List<TriedChange> ranked) {
    List<UnseenLoad> checks = new ArrayList<>();
    while (!ranked.isEmpty() && checks.size() < BUILT_ON) {
      TriedChange best = ranked.get(0);
      Optional<UnseenLoad> check = trials.onUnseenLoad(best.change());
      check.ifPresent(checks::add);
      // One that is advised for a side gain claims nothing that the check measures.
      if (check.isEmpty()
          || check.get().helps()
          || best.score().met()
          || !best.score().beats(asItIs.score(), Score.NOISE)) {
        break;
      }
      ranked.remove(0);
    }
    return checks;
  }

  private boolean helpsMuch(List<TriedChange> items) {
    return items.stream().anyMatch(item -> metric.helpsMuch(item, asItIs));
  }

  private Candidates candidates(TriedChange tried) {
    return new Candidates(
        trials.spec(tried.change()).scenario(), tried.summary(), tried.bottlenecks());
  }

  /** Returns the best for each set of keys, gain or not: a hidden limit shows as no gain. */
  private List<TriedChange> mostPromising(List<TriedChange> tried) {
    Map<Set<String>, TriedChange> bestByKeys = new LinkedHashMap<>();
    for (TriedChange item : tried) {
      // On a tie the bolder one wins, since only that is sure to uncover what lies behind it.
      bestByKeys.merge(
          item.change().values().keySet(),
          item,
          (held, bolder) ->
              bolder.breaksWork() || metric.isClearlyBetter(held, bolder) ? held : bolder);
    }
    return bestByKeys.values().stream().sorted(metric.bestFirst()).limit(BUILT_ON).toList();
  }

  /** Keeps those that beat the baseline and every earlier change of the same or of fewer keys. */
  private List<TriedChange> helpful(List<TriedChange> tried) {
    List<TriedChange> kept = new ArrayList<>(List.of(asItIs));
    for (TriedChange item : tried) {
      Set<String> keys = item.change().values().keySet();
      TriedChange parent = trials.parent(item);
      if (!item.breaksWork()
          && (parent.breaksWork() || metric.isClearlyBetter(item, parent))
          && kept.stream()
              .filter(smaller -> keys.containsAll(smaller.change().values().keySet()))
              .allMatch(smaller -> metric.isClearlyBetter(item, smaller))) {
        kept.add(item);
      }
    }
    return kept.stream().skip(1).sorted(metric.bestFirst()).limit(MOST_SHOWN).toList();
  }
}
