package headroom.planner.search;

import headroom.engine.spec.TimingShift;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.planner.sweep.Sweep;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Searches the values of autoscaling policies for the lowest bill that meets some targets. The very
 * cheapest values tend to meet them by luck, so it takes those that also do in further runs.
 */
public final class PolicySearch {
  /**
   * What it found.
   *
   * @param values keys as {@code --set} takes them; none if nothing beat the policies as they are
   * @param met whether they meet the targets
   * @param checksPassed in how many further runs they do too: all of them, or 0
   * @param checksSeeds whether those runs differ in the spot losses, and not only in timing
   */
  public record CheapestPolicy(
      SortedMap<String, String> values,
      boolean met,
      int checksPassed,
      boolean checksSeeds,
      int runs) {}

  private static final double FOR_CHECKS = 0.4;
  private static final int SHIFTS = 4;

  /** With the scenario's own they are nine, the fewest that can vouch for nine in ten. */
  private static final int OTHER_SEEDS = 8;

  private static final int CHECKS_AT_ONCE = 2;

  /** Above the logarithm of any bill that a search reaches, as a multiple of today's. */
  private static final double COST_OF_MISSING = 10;

  /** The ends of each list come first, since a small step often changes no decision of a policy. */
  private static final int[] STEPS = {100, -100, -3, 3, -1, 1};

  private static final int MOST_IDLE_ROUNDS = 2;

  private final SearchSpace space;
  private final SearchRuns runs;
  private final Descent descent;
  private final ScoredChange asItIs;
  private final Objective meeting;
  private final Sweep sweep;
  private final boolean checksSeeds;
  private final List<Map<String, String>> checks;
  private final Map<Map<String, String>, Boolean> checked = new HashMap<>();
  private int checkRuns;

  /** Prepares a search from the run of a scenario as it is. */
  public PolicySearch(RunSpec spec, RunResult run, List<Target> targets, Sweep sweep) {
    this.sweep = sweep;
    meeting = Objectives.meeting(targets, run);
    double today = bill(run.summary());
    Objective cheapest =
        other -> {
          Score score = meeting.score(other);
          return new Score(
              score.met(),
              score.met()
                  ? StrictMath.log(Math.max(Score.NOISE, bill(other.summary()) / today))
                  : COST_OF_MISSING + score.cost(),
              new TreeMap<>());
        };
    space = new SearchSpace(sweep.shared(spec), new PolicyTunables(spec.scenario(), run.summary()));
    asItIs = ScoredChange.of(new TreeMap<>(), run, cheapest);
    runs = new SearchRuns(space, cheapest, sweep, asItIs);
    descent = new Descent(space, runs);
    checksSeeds = spec.scenario().hasSeededSpotLosses();
    long seed = spec.scenario().options().longValue("seed", 0);
    checks =
        IntStream.rangeClosed(1, checksSeeds ? OTHER_SEEDS : SHIFTS)
            .mapToObj(
                number ->
                    checksSeeds
                        ? Map.of("seed", String.valueOf(seed + number))
                        : Map.of(TimingShift.OPTION, String.valueOf(number)))
            .toList();
  }

  /** Returns what is to be lowered: the cost or, without prices, the node hours. */
  public static String billed(Summary run) {
    return GroupFigures.cost(run.cluster()) > 0 ? GroupFigures.COST : GroupFigures.NODE_HOURS;
  }

  private static double bill(Summary run) {
    return run.cluster().value(billed(run));
  }

  /** Makes at most that many runs. */
  public CheapestPolicy search(int mostRuns) {
    runs.allow(mostRuns - (int) (FOR_CHECKS * mostRuns));
    ScoredChange cheapest = improve();
    Optional<ScoredChange> steady = cheapestThatHolds(mostRuns);
    ScoredChange best =
        steady
            .map(found -> shortened(found, mostRuns))
            .orElse(asItIs.score().met() || !cheapest.score().met() ? asItIs : cheapest);
    return new CheapestPolicy(
        best.values(),
        best.score().met(),
        steady.isPresent() ? checks.size() : 0,
        checksSeeds,
        runs.made() + checkRuns);
  }

  private ScoredChange improve() {
    List<Descent.Move> moves = new ArrayList<>();
    for (int steps : STEPS) {
      for (Tunable tunable : space.tunables()) {
        moves.add((values, last) -> tunable.move(values, any -> steps));
      }
    }
    ScoredChange best = asItIs;
    for (int round = 0, idle = 0; idle < MOST_IDLE_ROUNDS && runs.left() > 0; round++) {
      ScoredChange before = best;
      best =
          descent.from(
              best,
              moves,
              (next, last) -> next.score().beats(last.score(), Score.NOISE / 2),
              ScoredChange.BEST_FIRST,
              any -> false);
      if (best.equals(before)) {
        // At the edge of a target, only changing several values together saves more.
        best = new EvolutionStrategy(space, runs, best, round).search(any -> false);
        idle = best.score().beats(before.score(), Score.NOISE) ? 0 : idle + 1;
      }
    }
    return best;
  }

  /** After each that fails, it skips those that cost little more, since they are much the same. */
  private Optional<ScoredChange> cheapestThatHolds(int mostRuns) {
    double leastCost = Double.NEGATIVE_INFINITY;
    int failures = 0;
    for (ScoredChange change : runs.bestFirst()) {
      if (!change.score().met()) {
        break;
      }
      boolean isNoise = asItIs.score().met() && Math.abs(change.score().cost()) < Score.NOISE;
      if ((change.score().cost() >= leastCost && !isNoise) || change.values().isEmpty()) {
        if (holds(change, mostRuns)) {
          return Optional.of(change);
        }
        leastCost = change.score().cost() + failures++ * Score.NOISE / 4;
      }
    }
    return Optional.empty();
  }

  /** Takes back each value that saves next to nothing. */
  private ScoredChange shortened(ScoredChange found, int mostRuns) {
    ScoredChange best = found;
    for (String key : found.values().keySet()) {
      runs.allow(mostRuns - checkRuns);
      best =
          runs.score(List.of(space.edited(best.values(), values -> values.remove(key)))).stream()
              .filter(shorter -> !found.score().beats(shorter.score(), Score.NOISE))
              .filter(shorter -> holds(shorter, mostRuns))
              .findFirst()
              .orElse(best);
    }
    return best;
  }

  private boolean holds(ScoredChange change, int mostRuns) {
    return checked.computeIfAbsent(
        change.values(),
        values -> runs.made() + checkRuns + checks.size() <= mostRuns && passesChecks(values));
  }

  private boolean passesChecks(Map<String, String> values) {
    for (int first = 0; first < checks.size(); first += CHECKS_AT_ONCE) {
      List<RunSpec> specs =
          checks.subList(first, first + CHECKS_AT_ONCE).stream()
              .map(check -> space.with(values).with(check, "advice"))
              .toList();
      checkRuns += specs.size();
      if (!sweep.inMemory(specs).stream().allMatch(run -> meeting.score(run.result()).met())) {
        return false;
      }
    }
    return true;
  }
}
