package headroom.reports.tables;

import headroom.engine.cluster.Container;
import headroom.engine.cluster.Usage;
import headroom.engine.results.AppResult;
import headroom.engine.results.PipelineStep;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Recorded;
import headroom.engine.waits.Charge;
import headroom.engine.waits.WaitReason;
import headroom.reports.format.CsvBuffer;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.Measure;

/** Writes {@code apps.csv} and {@code waits.csv}. */
final class AppTables {
  private static final int BLOCK_ENTRIES = 1 << 11;
  private static final double SECOND_MS = 1000;

  private final OrderedRows apps;
  private final OrderedRows waits;

  AppTables(OutputFiles files) {
    apps =
        files.openOrdered(
            ResultTable.APPS,
            OutputFiles.columns(
                "app queue user submit_ms am_start_ms finish_ms state wait_ms unmet_ms runtime_ms"
                    + " slowdown diagnostics ideal_runtime_ms containers used_mb_s requested_mb_s"
                    + " preempted_containers preempted_mb_s lost_containers lost_mb_s killed_mb_s"
                    + " recorded_start_ms recorded_finish_ms contention_ms contention_task_ms"
                    + " deadline_ms late_ms held_ms held_by"),
            BLOCK_ENTRIES);
    waits =
        files.openOrdered(
            ResultTable.WAITS,
            OutputFiles.columns("app queue user cause resource property unmet_ms"),
            BLOCK_ENTRIES);
  }

  void add(AppResult app) {
    if (!app.marks().contains(ImportMark.WARM_UP)) {
      addAppRow(apps.entry(), app);
    }
    apps.add(app.number() - 1);
    for (Charge charge : app.charges()) {
      WaitReason reason = charge.reason();
      addNames(waits.entry(), app)
          .text(reason.cause().label())
          .text(reason.resource())
          .text(reason.property())
          .number(charge.unmetMs())
          .endRow();
    }
    waits.add(app.number() - 1);
  }

  void finish() {
    apps.finish();
    waits.finish();
  }

  private static void addAppRow(CsvBuffer row, AppResult app) {
    AppOutcome outcome = AppOutcome.of(app);
    addNames(row, app)
        .number(app.submitMs())
        .numberUnless(Container.NOT_YET, app.amStartMs())
        .numberUnless(Container.NOT_YET, app.finishMs())
        .text(app.state().label())
        .decimal(blankIfNever(outcome.waitMs()))
        .number(app.unmetMs())
        .decimal(blankIfNever(outcome.runtimeMs()))
        .decimal(blankIfNever(Measure.SLOWDOWN.of(outcome)))
        .text(app.diagnostics())
        .number(app.idealRuntimeMs());
    addUsage(row, app.usage());
    Recorded recorded = app.recorded();
    if (recorded == null) {
      row.blank().blank();
    } else {
      row.number(recorded.startMs()).number(recorded.finishMs());
    }
    row.number(Math.round(app.usage().contentionMs()))
        .number(Math.round(app.usage().contentionTaskMs()));
    PipelineStep step = app.step();
    if (step.deadlineMs() == null) {
      row.blank().decimal(outcome.isFinished() ? 0 : Double.NaN);
    } else {
      row.number(step.deadlineMs()).decimal(blankIfNever(outcome.lateMs()));
    }
    row.number(step.heldMs()).text(step.heldBy()).endRow();
  }

  private static CsvBuffer addNames(CsvBuffer row, AppResult app) {
    return row.text(app.id()).text(app.queue()).text(app.user());
  }

  private static void addUsage(CsvBuffer row, Usage usage) {
    row.number(usage.containers())
        .decimal(usage.allocatedMbMs() / SECOND_MS)
        .decimal(usage.requestedMbMs() / SECOND_MS)
        .number(usage.preempted())
        .decimal(usage.preemptedMbMs() / SECOND_MS)
        .number(usage.lost())
        .decimal(usage.lostMbMs() / SECOND_MS)
        .decimal(usage.killedMbMs() / SECOND_MS);
  }

  private static double blankIfNever(double measure) {
    return Double.isFinite(measure) ? measure : Double.NaN;
  }
}
