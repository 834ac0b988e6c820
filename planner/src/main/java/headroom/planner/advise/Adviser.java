package headroom.planner.advise;

import headroom.engine.input.InputException;
import headroom.planner.run.RunResult;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.explain.Bottleneck;
import headroom.reports.stats.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs candidate changes, and then builds on the best, since one limit often hides another. */
public final class Adviser {
  private static final int FIRST_CAUSES = 6;
  private static final int FURTHER_CAUSES = 2;
  private static final int FURTHER_ROUNDS = 2;
  private static final int BUILT_ON = 3;
  private static final int MOST_SHOWN = 8;

  /** Settings that gain less than this leave the problem to the hardware. */
  private static final double WORTHWHILE_GAIN = 0.05;

  /** A change that was run, and the one that it was built on. */
  private record Attempt(Proposal change, RunResult result, Summary parent) {
    Summary summary() {
      return result.summary();
    }
  }

  private final Sweep sweep;
  private final RunSpec spec;
  private final Attempt baseline;
  private final Yardstick yardstick;
  private final Set<Map<String, String>> tried = new HashSet<>();

  private Adviser(RunSpec spec, List<Target> targets, Sweep sweep) {
    this.sweep = sweep;
    this.spec = sweep.shared(spec);
    RunResult result = sweep.inMemory(List.of(this.spec)).get(0).result();
    baseline = new Attempt(Proposal.NONE, result, result.summary());
    yardstick = Yardstick.of(targets, result.summary());
    tried.add(Map.of());
  }

  /**
   * Finds the changes that help. It may use the folder {@code staging}, and leaves nothing there.
   */
  public static Advice advise(RunSpec spec, List<Target> targets, Sweep sweep, Path staging) {
    return new Adviser(spec, targets, sweep).advise(staging);
  }

  private Advice advise(Path staging) {
    Candidates candidates = candidates(baseline);
    List<Attempt> settings = run(List.of(baseline), parent -> candidates.settings(FIRST_CAUSES));
    List<Attempt> latest = settings;
    for (int round = 0; round < FURTHER_ROUNDS; round++) {
      latest = run(mostPromising(latest), parent -> candidates(parent).settings(FURTHER_CAUSES));
      settings = Stream.concat(settings.stream(), latest.stream()).toList();
    }
    // From cheap to dear: a dearer kind is ranked only if no cheaper one helps much.
    List<Advice.Item> ranked = new ArrayList<>(helpful(settings));
    boolean settingsHelp = helpsMuch(ranked);
    List<Advice.Item> dearer = new ArrayList<>();
    for (List<Proposal> kind : List.of(candidates.vcores(), candidates.nodes())) {
      (helpsMuch(ranked) ? dearer : ranked).addAll(helpful(run(List.of(baseline), parent -> kind)));
    }
    List<Attempt> safeguards =
        run(List.of(baseline), parent -> candidates.safeguard().stream().toList());
    Comparator<Advice.Item> bestFirst =
        Comparator.comparing(Advice.Item::summary, yardstick.bestFirst());
    ranked.sort(bestFirst);
    dearer.sort(bestFirst);
    return new Advice(
        baseline.summary(),
        Refusals.explain(baseline.summary(), spec, sweep, staging.resolve("baseline")),
        Bottleneck.rank(yardstick.target().limitsWithin(baseline.result)),
        yardstick,
        ranked,
        dearer,
        safeguards.stream().map(this::item).toList(),
        !settingsHelp && ranked.stream().anyMatch(item -> !item.change().nodes().isEmpty()),
        tried.size());
  }

  private static boolean helpsMuch(List<Advice.Item> items) {
    return items.stream().anyMatch(item -> item.gain() >= WORTHWHILE_GAIN);
  }

  private Candidates candidates(Attempt attempt) {
    return new Candidates(
        spec(attempt.change).scenario(),
        attempt.summary(),
        yardstick.target().limitsWithin(attempt.result));
  }

  private RunSpec spec(Proposal change) {
    return spec.with(change.values(), "advice");
  }

  /** Runs each parent's new extensions. One that the scheduler would refuse is dropped. */
  private List<Attempt> run(List<Attempt> parents, Function<Attempt, List<Proposal>> extensions) {
    List<Proposal> changes = new ArrayList<>();
    List<Summary> builtOn = new ArrayList<>();
    for (Attempt parent : parents) {
      for (Proposal extension : extensions.apply(parent)) {
        Proposal change = parent.change.and(extension);
        if (tried.add(change.values())) {
          changes.add(change);
          builtOn.add(parent.summary());
        }
      }
    }
    List<TrialOutcome> outcomes = sweep.inMemory(changes.stream().map(this::spec).toList());
    List<Attempt> attempts = new ArrayList<>();
    for (int i = 0; i < changes.size(); i++) {
      if (!(outcomes.get(i) instanceof TrialOutcome.Failed failed
          && failed.failure() instanceof InputException)) {
        attempts.add(new Attempt(changes.get(i), outcomes.get(i).result(), builtOn.get(i)));
      }
    }
    return attempts;
  }

  /** Returns the best for each set of keys, gain or not: a hidden limit shows as no gain. */
  private List<Attempt> mostPromising(List<Attempt> attempts) {
    Map<Set<String>, Attempt> bestByKeys = new LinkedHashMap<>();
    for (Attempt attempt : attempts) {
      // On a tie the bolder one wins, since only that is sure to uncover what lies behind it.
      bestByKeys.merge(
          attempt.change.values().keySet(),
          attempt,
          (held, bolder) ->
              yardstick.isClearlyBetter(held.summary(), bolder.summary()) ? held : bolder);
    }
    return bestByKeys.values().stream()
        .sorted(Comparator.comparing(Attempt::summary, yardstick.bestFirst()))
        .limit(BUILT_ON)
        .toList();
  }

  /** Keeps those that beat the baseline and every earlier change of the same or of fewer keys. */
  private List<Advice.Item> helpful(List<Attempt> attempts) {
    List<Attempt> kept = new ArrayList<>(List.of(baseline));
    for (Attempt attempt : attempts) {
      Set<String> keys = attempt.change.values().keySet();
      if (yardstick.isClearlyBetter(attempt.summary(), attempt.parent)
          && kept.stream()
              .allMatch(
                  smaller ->
                      !keys.containsAll(smaller.change.values().keySet())
                          || yardstick.isClearlyBetter(attempt.summary(), smaller.summary()))) {
        kept.add(attempt);
      }
    }
    return kept.stream()
        .skip(1)
        .sorted(Comparator.comparing(Attempt::summary, yardstick.bestFirst()))
        .limit(MOST_SHOWN)
        .map(this::item)
        .toList();
  }

  private Advice.Item item(Attempt attempt) {
    return new Advice.Item(
        attempt.change, attempt.summary(), yardstick.gain(baseline.summary(), attempt.summary()));
  }
}
