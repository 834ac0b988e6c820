package headroom.reports.stats;

import headroom.engine.cluster.AppState;
import headroom.engine.results.RunEnd;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The applications of two runs, matched by id. Times are compared over those that finish in both,
 * because losing the slowest flatters any statistic of the rest.
 */
public final class PairedApps {
  /** How {@code growth} names the copy of an application. */
  private static final Pattern COPY = Pattern.compile("~\\d+$");

  /**
   * One application. It is null in a run that did not submit it.
   *
   * @param lost whether the second run leaves undone what the first did
   */
  private record Pair(@Nullable AppOutcome before, @Nullable AppOutcome after, boolean lost) {
    /** Returns the one that tells the queue; a rejected application was never placed. */
    AppOutcome placed() {
      boolean useAfter = before == null || (after != null && before.state() == AppState.REJECTED);
      return Objects.requireNonNull(useAfter ? after : before);
    }
  }

  private final List<Pair> pairs;
  private final List<AppOutcome> finishedBefore = new ArrayList<>();
  private final List<AppOutcome> finishedAfter = new ArrayList<>();

  private PairedApps(List<Pair> pairs) {
    this.pairs = pairs;
    for (Pair pair : pairs) {
      if (pair.before != null
          && pair.before.isFinished()
          && pair.after != null
          && pair.after.isFinished()) {
        finishedBefore.add(pair.before);
        finishedAfter.add(pair.after);
      }
    }
  }

  public static PairedApps of(RunResult before, RunResult after) {
    Map<String, Deque<AppOutcome>> unmatched = new LinkedHashMap<>();
    Set<String> done = new HashSet<>();
    for (AppOutcome app : before.apps()) {
      unmatched.computeIfAbsent(app.id(), id -> new ArrayDeque<>(1)).add(app);
      if (app.isFinished()) {
        done.add(app.id());
        done.add(COPY.matcher(app.id()).replaceFirst(""));
      }
    }
    boolean cutOff = after.summary().ending() == RunEnd.Ending.CUT_OFF;
    List<Pair> pairs = new ArrayList<>();
    for (AppOutcome app : after.apps()) {
      AppOutcome was = unmatched.containsKey(app.id()) ? unmatched.get(app.id()).poll() : null;
      // A copy must finish if its original did, unless it came too late for a run that is cut off.
      boolean due =
          was != null
              ? was.isFinished()
              : !app.isFinished()
                  && (app.isRefused() || !cutOff)
                  && done.contains(COPY.matcher(app.id()).replaceFirst(""));
      pairs.add(new Pair(was, app, due && !app.isFinished()));
    }
    unmatched.values().forEach(rest -> rest.forEach(app -> pairs.add(new Pair(app, null, false))));
    return new PairedApps(pairs);
  }

  /** Divides the applications by their queue or user. */
  public Map<String, PairedApps> groupBy(Function<AppOutcome, String> key) {
    return pairs.stream()
        .collect(
            Collectors.groupingBy(
                pair -> key.apply(pair.placed()),
                TreeMap::new,
                Collectors.collectingAndThen(Collectors.toList(), PairedApps::new)));
  }

  public PairedApps filter(Predicate<AppOutcome> wanted) {
    return new PairedApps(pairs.stream().filter(pair -> wanted.test(pair.placed())).toList());
  }

  /** Returns a statistic such as {@code p95_wait} in the first run; infinite if none is in both. */
  public double before(String statistic) {
    return value(statistic, finishedBefore);
  }

  public double after(String statistic) {
    return value(statistic, finishedAfter);
  }

  /** Returns by how much a figure of the applications that finish in both rises, on average. */
  public double meanRise(ToDoubleFunction<AppOutcome> figure) {
    return (finishedAfter.stream().mapToDouble(figure).sum()
            - finishedBefore.stream().mapToDouble(figure).sum())
        / Math.max(1, finishedInBoth());
  }

  public int finishedInBoth() {
    return finishedBefore.size();
  }

  /** Returns the applications that the second run leaves undone, though the first did that work. */
  public List<AppOutcome> lost() {
    return pairs.stream()
        .filter(Pair::lost)
        .map(pair -> Objects.requireNonNull(pair.after))
        .toList();
  }

  /** Returns how many finish in the second run only, though both submitted them. */
  public long recovered() {
    return count(
        pair -> isUnfinished(pair.before) && pair.after != null && pair.after.isFinished());
  }

  long unfinishedBefore() {
    return count(pair -> isUnfinished(pair.before));
  }

  long unfinishedAfter() {
    return count(pair -> isUnfinished(pair.after));
  }

  /** Returns how many were submitted in one of the runs alone. */
  long inOneRun() {
    return count(pair -> pair.before == null || pair.after == null);
  }

  boolean hasAnyInBothRuns() {
    return inOneRun() < pairs.size();
  }

  private long count(Predicate<Pair> test) {
    return pairs.stream().filter(test).count();
  }

  private static boolean isUnfinished(@Nullable AppOutcome app) {
    return app != null && !app.isFinished();
  }

  /** Returns a statistic of some applications; infinite if there are none. */
  public static double value(String statistic, List<AppOutcome> apps) {
    String[] words = statistic.toUpperCase(Locale.ROOT).split("_", 2);
    double[] sorted =
        apps.stream()
            .mapToDouble(Measure.valueOf(words[1])::of)
            .filter(value -> !Double.isNaN(value))
            .sorted()
            .toArray();
    return apps.isEmpty() ? AppOutcome.NEVER : Aggregate.valueOf(words[0]).of(sorted);
  }
}
