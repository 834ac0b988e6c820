package headroom.reports.series;

import headroom.engine.cluster.AppState;
import headroom.reports.chart.Subject;
import headroom.reports.format.ResultRow;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.Measure;
import headroom.reports.tables.RunFolder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * Reads {@code apps.csv} for a report: the distributions, the worst-served applications, and the
 * refused ones. A "queue user" is one user in one queue.
 */
public final class AppRanking {
  private static final int WORST_OVERALL = 100;
  private static final int MOST_REFUSED = 100;
  private static final int MOST_QUEUE_USERS = 20_000;
  private static final double SHORTEST_MS = 100;
  private static final Comparator<AppRow> WORST_FIRST =
      Comparator.<AppRow>comparingLong(app -> -app.lostMs()).thenComparingLong(AppRow::number);

  /** An application, numbered in the order of the file. Its finish is NaN if it has none. */
  public record AppRow(
      long number,
      long submitMs,
      double finishMs,
      double slowdown,
      long contentionMs,
      AppOutcome outcome) {
    long lostMs() {
      return outcome.unmetMs() + contentionMs;
    }

    public Subject subject() {
      return new Subject(outcome.queue(), outcome.user());
    }
  }

  public final Distribution waits = new Distribution(SHORTEST_MS);
  public final Distribution runtimes = new Distribution(10 * SHORTEST_MS);
  public final Distribution slowdowns = new Distribution(1);

  private final TreeSet<AppRow> worst = new TreeSet<>(WORST_FIRST);
  private final Map<Subject, AppRow> worstByQueueUser = new HashMap<>();
  private final List<AppRow> refused = new ArrayList<>();
  private long rows;

  public AppRanking(RunFolder run) {

    run.forEachApp(this::add);
  }

  /** Returns up to that many queue users, those with the worst-served application first. */
  public List<Subject> queueUsers(int most) {
    return worstOfEachQueueUser(most).map(AppRow::subject).toList();
  }

  /**
   * Returns those that waited or were slowed for longest, and the worst of each of {@link
   * #queueUsers}.
   */
  public List<AppRow> worstServed(int queueUsers) {
    return Stream.concat(worst.stream(), worstOfEachQueueUser(queueUsers))
        .filter(app -> app.lostMs() > 0)
        .distinct()
        .sorted(WORST_FIRST)
        .toList();
  }

  /** Returns the first that were rejected or failed. */
  public List<AppRow> refused() {
    return List.copyOf(refused);
  }

  private Stream<AppRow> worstOfEachQueueUser(int most) {
    return worstByQueueUser.values().stream().sorted(WORST_FIRST).limit(most);
  }

  private void add(AppOutcome outcome, ResultRow row) {
    double slowdown = outcome.isFinished() ? row.number("slowdown") : Double.POSITIVE_INFINITY;
    long contentionMs = row.has("contention_ms") ? row.whole("contention_ms") : 0;
    var app =
        new AppRow(
            rows++,
            row.whole("submit_ms"),
            row.number("finish_ms"),
            slowdown,
            contentionMs,
            outcome);
    waits.add(Measure.WAIT.of(outcome));
    runtimes.add(outcome.runtimeMs());
    slowdowns.add(slowdown);
    if (outcome.isRefused() && refused.size() < MOST_REFUSED) {
      refused.add(app);
    }
    if (outcome.state() != AppState.REJECTED) {
      rank(app);
    }
  }

  private void rank(AppRow app) {
    worst.add(app);
    if (worst.size() > WORST_OVERALL) {
      worst.pollLast();
    }
    worstByQueueUser.merge(app.subject(), app, BinaryOperator.minBy(WORST_FIRST));
    if (worstByQueueUser.size() > MOST_QUEUE_USERS) {
      worstByQueueUser.keySet().retainAll(new HashSet<>(queueUsers(MOST_QUEUE_USERS / 2)));
    }
  }
}
