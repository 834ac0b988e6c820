package headroom.planner.backtest;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.engine.spec.ImportMark;
import headroom.planner.output.ResultKind;
import headroom.planner.output.Staging;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.ShiftCount;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.explain.Endings;
import headroom.reports.explain.Observations;
import headroom.reports.format.ResultRow;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.stats.MarkedApps;
import headroom.reports.stats.Summary;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How a run's waits and runtimes compare with those that the workload recorded. */
public final class Backtest {
  /** The name of the row for all queues together. */
  private static final String ALL = "(all)";

  /** The applications of a queue that have recorded times and finished in the simulation. */
  public record QueueFit(String queue, BacktestFit waits, BacktestFit runtimes) {
    QueueFit(String queue) {
      this(queue, new BacktestFit(), new BacktestFit());
    }

    void addShift(QueueFit shifted) {
      waits.addShift(shifted.waits);
      runtimes.addShift(shifted.runtimes);
    }

    /** Returns the queue's row under {@link #HEADER}. */
    public List<String> cells() {
      List<String> cells = new ArrayList<>(List.of(queue, String.valueOf(waits.applications())));
      for (BacktestFit fit : List.of(waits, runtimes)) {
        cells.addAll(
            List.of(
                Words.duration(fit.recordedMeanMs()),
                Words.duration(fit.simulatedMeanMs()),
                fit.errorText()));
      }
      cells.add(runtimes.errorSpread().asChanges());
      return cells;
    }

    /** Returns its figures by the names of their columns. */
    public Map<String, Double> figures() {
      Map<String, Double> figures =
          new LinkedHashMap<>(Map.of("applications", (double) waits.applications()));
      put(figures, "wait", waits);
      put(figures, "runtime", runtimes);
      figures.put("shifts", (double) runtimes.shifts());
      putSpread(figures, "wait", waits);
      putSpread(figures, "runtime", runtimes);
      return figures;
    }

    private static void putSpread(Map<String, Double> figures, String measure, BacktestFit fit) {
      figures.put("simulated_mean_" + measure + "_low_ms", fit.simulatedSpreadMs().low());
      figures.put("simulated_mean_" + measure + "_high_ms", fit.simulatedSpreadMs().high());
      figures.put(measure + "_error_low", fit.errorSpread().low());
      figures.put(measure + "_error_high", fit.errorSpread().high());
    }

    private static void put(Map<String, Double> figures, String measure, BacktestFit fit) {
      figures.put("recorded_mean_" + measure + "_ms", fit.recordedMeanMs());
      figures.put("simulated_mean_" + measure + "_ms", fit.simulatedMeanMs());
      figures.put(measure + "_error", fit.error());
      figures.put(measure + "_mean_absolute_error_ms", fit.meanAbsoluteErrorMs());
    }
  }

  public static final List<String> HEADER =
      List.of(
          "queue",
          "applications",
          "recorded wait",
          "simulated",
          "error",
          "recorded runtime",
          "simulated",
          "error",
          "over shifts");

  private final Summary summary;
  private final QueueFit all = new QueueFit(ALL);
  private final Map<String, QueueFit> queues = new TreeMap<>();
  private final ShiftedBacktest shifted = new ShiftedBacktest();

  private final Optional<BacktestRange> range;
  private long unrecorded;
  private long unfinished;

  private Backtest(RunSpec spec, RunFolder run) {
    summary = run.summary();
    boolean isEstimate = MarkedApps.in(summary, ImportMark.ESTIMATED_SHAPE).applications() > 0;
    run.forEachRow(ResultTable.APPS, this::add);
    range =
        !isEstimate || queues.isEmpty()
            ? Optional.empty()
            : Optional.of(new BacktestRange(spec, all, shifted.ids()));
  }

  /** Runs a scenario, and writes its tables, {@code backtest.csv} and the report. */
  public static Backtest run(
      RunSpec spec, ShiftCount shifts, Path out, Progress progress, Warnings warnings) {
    List<String> files = new ArrayList<>(spec.resultFiles());
    files.addAll(List.of(BacktestFiles.TABLE, Page.FILE));
    try (Staging staging = Staging.of(out, ResultKind.RUN, files)) {
      Summary summary = Runner.intoFolder(spec, staging.folder(), progress).summary();
      summary.warnings().forEach(warnings::add);
      Backtest backtest = new Backtest(spec, new RunFolder(staging.folder(), summary));
      if (backtest.queues.isEmpty()) {
        throw backtest.nothingToCompare(Location.of(String.valueOf(spec.path())));
      }
      backtest.shifted.run(
          spec.withTimingShifts(shifts.beside(List.of(summary))),
          progress,
          backtest.all,
          backtest.queues);
      BacktestFiles.write(spec, backtest, staging.folder(), warnings);
      staging.commit();
      return backtest;
    }
  }

  Summary summary() {
    return summary;
  }

  public QueueFit all() {
    return all;
  }

  /** Returns the range of the means, if the shape of any application is an estimate. */
  public Optional<BacktestRange> range() {
    return range;
  }

  public List<QueueFit> queues() {
    return List.copyOf(queues.values());
  }

  /** Returns the queues, and then all of them together. */
  public List<QueueFit> rows() {
    return Stream.concat(queues.values().stream(), Stream.of(all)).toList();
  }

  /** Returns those of the findings which say that the replay leaves what the history can tell. */
  public List<String> beyondHistory() {
    return BeyondHistory.sentences(summary);
  }

  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    Endings.earlyEnd(summary).ifPresent(findings::add);
    findings.addAll(beyondHistory());
    findings.add(
        ("Over %s, the simulated mean wait is %s and the mean runtime %s. A single"
                + " application's runtime is off by %s on average.")
            .formatted(
                Words.count(all.waits.applications(), "application"),
                all.waits.inWords(),
                all.runtimes.inWords(),
                Words.duration(all.runtimes.meanAbsoluteErrorMs())));
    if (all.runtimes.shifts() > 0) {
      findings.add(shifted.sentence(all.runtimes));
    }
    if (queues.size() > 1) {
      QueueFit worst =
          Collections.max(
              queues.values(),
              Comparator.comparingDouble(queue -> Math.abs(queue.runtimes.error())));
      findings.add(
          ("The runtime fits worst in %s (%s). Trust no forecast there more closely than"
                  + " that.")
              .formatted(worst.queue, worst.runtimes.errorText()));
    }
    range.map(BacktestRange::sentence).ifPresent(findings::add);
    Observations.estimatedShapes(summary).ifPresent(findings::add);
    if (unfinished > 0) {
      findings.add(
          "Left out: "
              + Words.count(unfinished, "application")
              + " that finished on the cluster but not in the simulation; apps.csv says why.");
    }
    if (unrecorded > 0) {
      findings.add(
          "Left out: " + Words.count(unrecorded, "application") + " without recorded times.");
    }
    return findings;
  }

  private void add(ResultRow app) {
    if (!app.has("recorded_finish_ms")) {
      unrecorded++;
    } else if (!app.has("runtime_ms") || !app.has("wait_ms")) {
      unfinished++;
    } else {
      // Both sides count from the workload's own time, since only one knows when a hold ended.
      double heldMs = app.number("held_ms");
      double dueMs = app.number("submit_ms") - heldMs;
      double recordedWaitMs = app.number("recorded_start_ms") - dueMs;
      double recordedRuntimeMs = app.number("recorded_finish_ms") - dueMs;
      shifted.add(
          app.text("app"),
          app.text("queue"),
          recordedWaitMs,
          recordedRuntimeMs,
          heldMs + app.number("runtime_ms"));
      for (QueueFit fit : List.of(all, queues.computeIfAbsent(app.text("queue"), QueueFit::new))) {
        fit.waits.add(recordedWaitMs, heldMs + app.number("wait_ms"));
        fit.runtimes.add(recordedRuntimeMs, heldMs + app.number("runtime_ms"));
      }
    }
  }

  private InputException nothingToCompare(Location scenario) {
    return unfinished == 0
        ? new InputException(
            scenario,
            "its workload has no recorded times to compare with",
            "make the workload with 'headroom import' from a cluster's history")
        : new InputException(
            scenario,
            "no application with recorded times finishes in the simulation",
            "'headroom run' and 'headroom explain' show why");
  }
}
