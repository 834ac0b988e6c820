package headroom.reports.explain;

import headroom.engine.input.Location;
import headroom.engine.input.Units;
import headroom.engine.waits.BoundLimit;
import headroom.engine.waits.Cause;
import headroom.engine.waits.WaitReason;
import headroom.reports.format.Moments;
import headroom.reports.format.ResultRow;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Why the applications of a run, of a queue, or a single one waited.
 *
 * @param subject "the run", "queue root.etl" or "application etl-1"
 * @param opening what must be known first: an early end, refusals, an application's story
 * @param causes the costliest first
 * @param contention what was lost for want of cores, if anything
 * @param observations what was wasted or overbooked
 */
public record Explanation(
    String subject,
    List<String> opening,
    List<Entry> causes,
    Optional<ContentionLoss> contention,
    List<String> observations,
    long totalMb,
    Optional<ZonedDateTime> origin) {
  static final String NOTHING_WAITED =
      "Nothing waited for more than a few heartbeats: no limit and no lack of room held work back.";
  private static final int FINDINGS_ABOUT_CAUSES = 3;
  private static final double MINOR_SHARE = 0.1;

  /** A request that is met at once still waits up to about a heartbeat; a few are no finding. */
  private static final long BRIEF_MS = 10_000;

  /** One bottleneck, and who waited for it. */
  public record Entry(Bottleneck bottleneck, DelayedApps waiters) {}

  public static Explanation ofRun(RunFolder run) {
    return ofGroup(run, "the run", run.summary().cluster(), queue -> true);
  }

  public static Explanation ofQueue(RunFolder run, String name) {
    String path = QueueNames.resolve(name, run.summary(), Location.of("--queue"));
    return ofGroup(
        run,
        "queue " + path,
        Objects.requireNonNull(run.summary().queues().get(path)),
        queue -> QueuePaths.isWithin(queue, path));
  }

  public static Explanation ofApp(RunFolder run, String id) {
    List<String> opening = new ArrayList<>();
    Endings.earlyEnd(run.summary()).ifPresent(opening::add);
    opening.addAll(AppStories.of(run, id));
    var chain = new PipelineChain(run, id);
    opening.addAll(chain.sentences());
    Predicate<ResultRow> inChain = row -> chain.contains(row.text("app"));
    Map<List<Object>, Long> chargedMs = new HashMap<>();
    run.forEachRow(
        ResultTable.WAITS,
        row -> {
          if (inChain.test(row)) {
            chargedMs.merge(
                List.of(row.text("queue"), row.text("user"), reason(row)),
                row.whole("unmet_ms"),
                Long::sum);
          }
        });
    List<BoundLimit> own = new ArrayList<>();
    for (BoundLimit all : run.limits()) {
      Long ms = chargedMs.get(List.of(all.queue(), all.user(), all.reason()));
      if (ms != null) {
        own.add(
            new BoundLimit(
                all.queue(),
                all.user(),
                all.reason(),
                ms,
                all.meanIdleMb(),
                all.atMs(),
                all.limit()));
      }
    }
    return new Explanation(
        "application "
            + id
            + (chain.before() > 0 ? " and the " + chain.before() + " before it" : ""),
        opening,
        entries(run, own, inChain),
        ContentionLoss.of(run, inChain),
        List.of(),
        totalMb(run),
        run.summary().origin());
  }

  /** Returns the time with an unmet request, summed over applications and causes. */
  long unmetMs() {
    return causes.stream().mapToLong(entry -> entry.bottleneck.unmetMs()).sum();
  }

  /** Returns whether nothing waited for more than a few heartbeats. */
  boolean nothingWaited() {
    return causes.stream()
        .allMatch(
            entry ->
                entry.bottleneck.reason().cause().isWaitForTurn()
                    && entry.waiters.longest().stream()
                        .allMatch(waiter -> waiter.unmetMs() <= BRIEF_MS));
  }

  /** Returns the gist in a few plain sentences, but for the opening. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    if (nothingWaited()) {
      findings.add(NOTHING_WAITED);
    } else {
      for (Entry entry : causes.subList(0, Math.min(FINDINGS_ABOUT_CAUSES, causes.size()))) {
        if (findings.isEmpty() || entry.bottleneck.unmetMs() >= MINOR_SHARE * unmetMs()) {
          findings.add(finding(entry));
        }
      }
    }
    contention.map(ContentionLoss::finding).ifPresent(findings::add);
    findings.addAll(observations);
    return findings;
  }

  private String finding(Entry entry) {
    Bottleneck bottleneck = entry.bottleneck;
    String longest =
        entry.waiters.longest().stream()
            .findFirst()
            .map(waiter -> " for up to " + Units.formatMs(waiter.unmetMs()))
            .orElse("");
    String idle =
        ", while "
            + Words.percent((double) bottleneck.meanIdleMb() / Math.max(1, totalMb))
            + " of the cluster's memory stood idle.";
    String setting =
        bottleneck.reason().property().isEmpty()
            ? ""
            : " The setting behind it is " + bottleneck.reason().property() + ".";
    return "Of all waiting, "
        + Words.percent((double) bottleneck.unmetMs() / Math.max(1, unmetMs()))
        + " was due to "
        + bottleneck.title()
        + ": it held up "
        + Words.count(entry.waiters.apps(), "application")
        + longest
        + idle
        + origin
            .map(
                date ->
                    " It was worst around "
                        + Moments.of(origin, (double) bottleneck.evidence().atMs())
                        + ".")
            .orElse("")
        + (bottleneck.onlyMovesWait() ? " " + Bottleneck.NO_CURE : setting);
  }

  private static Explanation ofGroup(
      RunFolder run, String subject, GroupStatistics group, Predicate<String> queues) {
    List<String> opening = new ArrayList<>();
    Endings.earlyEnd(run.summary()).ifPresent(opening::add);
    Endings.refusals(group)
        .ifPresent(refusals -> opening.add(refusals + AppStories.firstRefusal(run, queues)));
    PipelineChain.missedDeadlines(run, group, queues).ifPresent(opening::add);
    List<String> observations = new ArrayList<>();
    Observations.oversubscribedCpu(run.summary()).ifPresent(observations::add);
    Observations.unbookedResources(run.summary()).ifPresent(observations::add);
    Observations.estimatedShapes(run.summary()).ifPresent(observations::add);
    Observations.stranded(run, queues).ifPresent(observations::add);
    observations.addAll(Observations.of(group));
    List<BoundLimit> limits =
        run.limits().stream().filter(limit -> queues.test(limit.queue())).toList();
    return new Explanation(
        subject,
        opening,
        entries(run, limits, row -> queues.test(row.text("queue"))),
        ContentionLoss.of(run, row -> queues.test(row.text("queue"))),
        observations,
        totalMb(run),
        run.summary().origin());
  }

  private static List<Entry> entries(
      RunFolder run, List<BoundLimit> limits, Predicate<ResultRow> concerned) {
    Map<Bottleneck.Key, Entry> entries = new LinkedHashMap<>();
    Bottleneck.rank(limits, run.summary())
        .forEach(
            bottleneck -> entries.put(bottleneck.key(), new Entry(bottleneck, new DelayedApps())));
    run.forEachRow(
        ResultTable.WAITS,
        row -> {
          Entry entry =
              concerned.test(row)
                  ? entries.get(Bottleneck.Key.of(reason(row), row.text("queue")))
                  : null;
          if (entry != null) {
            entry.waiters.add(
                new DelayedApps.Waiter(row.text("app"), row.text("user"), row.whole("unmet_ms")));
          }
        });
    return List.copyOf(entries.values());
  }

  private static WaitReason reason(ResultRow row) {
    return new WaitReason(
        row.constant(Cause.class, "cause"), row.text("resource"), row.text("property"));
  }

  private static long totalMb(RunFolder run) {
    return Math.round(run.summary().cluster().value("mean_total_mb"));
  }
}
