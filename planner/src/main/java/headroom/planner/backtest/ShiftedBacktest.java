package headroom.planner.backtest;

import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.Trial;
import headroom.reports.format.Words;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Spread;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Repeats a backtest's run under shifts of timing, to show how much of its error is chance. */
final class ShiftedBacktest {
  /** From this share of the mean runtime on, the spread is more than the second that was moved. */
  private static final double DECIDED_BY_RACES = 0.05;

  private static final double LEAST_RACE_MS = 5000;

  /** An application that the backtest compares. */
  private record Compared(
      String queue,
      double recordedWaitMs,
      double recordedRuntimeMs,
      DoubleSummaryStatistics runtimesMs) {
    double spreadMs() {
      return runtimesMs.getMax() - runtimesMs.getMin();
    }
  }

  private final Map<String, Compared> apps = new LinkedHashMap<>();

  void add(
      String id,
      String queue,
      double recordedWaitMs,
      double recordedRuntimeMs,
      double simulatedRuntimeMs) {
    var runtimesMs = new DoubleSummaryStatistics();
    runtimesMs.accept(simulatedRuntimeMs);
    apps.put(id, new Compared(queue.intern(), recordedWaitMs, recordedRuntimeMs, runtimesMs));
  }

  Set<String> ids() {
    return apps.keySet();
  }

  /** Makes the runs, and adds the errors of each to the fits of the exact one. */
  void run(
      List<RunSpec> shifts,
      Progress progress,
      Backtest.QueueFit all,
      Map<String, Backtest.QueueFit> queues) {
    new Sweep(new LocalEngine(), progress)
        .run(
            shifts.stream().map(spec -> new Trial(spec, null)).toList(),
            (position, outcome) -> measure(outcome.result(), all, queues));
  }

  private void measure(
      RunResult shift, Backtest.QueueFit all, Map<String, Backtest.QueueFit> queues) {
    var shiftedAll = new Backtest.QueueFit(all.queue());
    Map<String, Backtest.QueueFit> shiftedQueues = new TreeMap<>();
    for (AppOutcome app : shift.apps()) {
      Compared compared = apps.get(app.id());
      if (compared != null && app.isFinished()) {
        double heldMs = (double) app.heldMs();
        compared.runtimesMs.accept(heldMs + app.runtimeMs());
        for (Backtest.QueueFit fit :
            List.of(
                shiftedAll,
                shiftedQueues.computeIfAbsent(compared.queue, Backtest.QueueFit::new))) {
          fit.waits().add(compared.recordedWaitMs, heldMs + app.waitMs());
          fit.runtimes().add(compared.recordedRuntimeMs, heldMs + app.runtimeMs());
        }
      }
    }
    all.addShift(shiftedAll);
    queues.forEach(
        (name, fit) -> fit.addShift(shiftedQueues.getOrDefault(name, new Backtest.QueueFit(name))));
  }

  /** Says how far timing alone moves the result. */
  String sentence(BacktestFit runtimes) {
    Spread meanMs = runtimes.simulatedSpreadMs();
    String spread =
        "Over %s, the mean runtime is %s, and its error %s."
            .formatted(
                Spread.shifts(runtimes.shifts()),
                meanMs.asDurations(),
                runtimes.errorSpread().asChanges());
    Map.Entry<String, Compared> widest =
        Collections.max(
            apps.entrySet(), Comparator.comparingDouble(app -> app.getValue().spreadMs()));
    double share = meanMs.width() / runtimes.simulatedMeanMs();
    return share >= DECIDED_BY_RACES && widest.getValue().spreadMs() >= LEAST_RACE_MS
        ? spread
            + " Close races decide this result, and move %s by %s. A difference of the mean below %s is neither an error nor a gain."
                .formatted(
                    widest.getKey(),
                    Words.duration(widest.getValue().spreadMs()),
                    Words.percent(share))
        : spread;
  }
}
