package headroom.traces.importers.archives;

import headroom.engine.input.Location;
import headroom.engine.input.Units;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.Apps;
import headroom.traces.importers.AssumedSizes;
import headroom.traces.importers.BuiltInReader;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.text.TraceRow;
import headroom.traces.importers.text.TraceTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads task_events of Google's 2011 trace: a job is an application with a stage for each size. */
public final class GoogleReader extends BuiltInReader {
  private static final List<String> COLUMNS =
      TraceRow.header(
          "time, missing info, job, task index, machine, event type, user, scheduling class, priority,"
              + " CPU request, memory request, disk request, constraint");

  private static final int SCHEDULE = 1;
  private static final int FIRST_ENDING = 2;
  private static final int LAST_ENDING = 6;

  private static final String LOST_RUNS =
      "runs of tasks that were evicted or failed, and ran again (--failed-attempts keeps them)";

  /** The trace gives the largest 64-bit time to what happened after its end. */
  private static final double AFTER_TRACE_MICROS = 9e18;

  /** It ranks after the CSV of jobs, which a table with a header of its own more likely is. */
  public GoogleReader() {
    super("google", 95, TraceTable.beginsWith(GoogleReader::isEvent));
  }

  @Override
  public void read(List<TraceFile> files, Trace trace) {
    TaskEvents events = new TaskEvents(trace);
    for (TraceFile file : files) {
      TraceTable.of(file, GoogleReader::isEvent, "the 13 columns of task_events", trace)
          .readData(file, COLUMNS, trace, events::add);
    }
    trace.total("jobs", events.jobs.size());
    events.jobs.forEach((id, job) -> job.addTo(trace, "job" + id, events.lastMs));
  }

  private static boolean isEvent(TraceRow cells) {
    TraceRow row = cells.named(COLUMNS);
    return row.cells().size() >= COLUMNS.size()
        && row.text(COLUMNS.size()).isEmpty()
        && row.hasNumbers("time", "job", "task index", "priority")
        && row.text("missing info").matches("([0-2](\\.0)?)?")
        && row.text("event type").matches("[0-8](\\.0)?");
  }

  /** Gathers events, in any order. */
  private static final class TaskEvents {
    final Map<String, GoogleJob> jobs = new TreeMap<>();
    long lastMs;
    private final Trace trace;
    private final long machineMb;
    private final long machineVcores;

    TaskEvents(Trace trace) {
      this.trace = trace;
      machineMb = AssumedSizes.machineMb(trace.options());
      machineVcores = trace.options().count("machine-vcores", 64);
      trace.note(
          "Sizes are fractions of a machine, taken as %s (--machine-memory) and %s vcores"
                  .formatted(Units.formatMb(machineMb), machineVcores)
              + " (--machine-vcores). Cores are rounded up.");
    }

    void add(TraceRow row) {
      trace.total("events", 1);
      double micros = row.whole("time");
      if (micros >= AFTER_TRACE_MICROS) {
        trace.drop("events after the end of the trace");
        return;
      }
      long ms = ImportLimits.timeMs(micros / 1000, row.location());
      lastMs = Math.max(lastMs, ms);
      GoogleJob job =
          jobs.computeIfAbsent(withoutZeroFraction(row.text("job")), id -> new GoogleJob(row));
      job.submitMs = Math.min(job.submitMs, ms);
      GoogleTask task =
          job.tasks.computeIfAbsent(row.whole("task index"), index -> new GoogleTask());
      double event = row.whole("event type");
      if (event == SCHEDULE) {
        boolean sized = row.has("CPU request") && row.has("memory request");
        task.scheduled((long) micros, sized ? size(row) : null);
      } else if (FIRST_ENDING <= event && event <= LAST_ENDING) {
        task.ended((long) micros);
      }
    }

    /** A table that went through pandas may have "71.0" for 71. */
    private static String withoutZeroFraction(String id) {
      return id.endsWith(".0") ? id.substring(0, id.length() - ".0".length()) : id;
    }

    private Size size(TraceRow row) {
      double memoryMb = row.number("memory request") * (double) machineMb;
      double vcores = row.number("CPU request") * (double) machineVcores;
      return ImportLimits.size(memoryMb, vcores, 0, row.location());
    }
  }

  private static final class GoogleJob {
    final Map<Double, GoogleTask> tasks = new TreeMap<>();
    long submitMs = Long.MAX_VALUE;
    private final String user;
    private final String queue;
    private final Location location;

    GoogleJob(TraceRow row) {
      double priority = row.whole("priority");
      user = row.text("user", Apps.DEFAULT);
      queue = priority < 2 ? "free" : priority < 9 ? "middle" : "production";
      location = row.location();
    }

    void addTo(Trace trace, String id, long traceEndMs) {
      trace.total("tasks", tasks.size());
      Map<Size, List<Long>> lengthsMs = new LinkedHashMap<>();
      long startMs = Long.MAX_VALUE;
      long finishMs = 0;
      boolean finished = true;
      for (GoogleTask task : tasks.values()) {
        List<GoogleTask.TaskRun> runs = task.runs(traceEndMs);
        if (runs.isEmpty()) {
          trace.drop("tasks that were never scheduled, or have no size");
          continue;
        }
        for (GoogleTask.TaskRun run : runs) {
          trace.used(run.size(), (double) run.lengthMs());
        }
        int lost = trace.options().flag("failed-attempts") ? 0 : runs.size() - 1;
        runs.subList(0, lost).forEach(run -> trace.drop(LOST_RUNS));
        for (GoogleTask.TaskRun run : runs.subList(lost, runs.size())) {
          lengthsMs.computeIfAbsent(run.size(), size -> new ArrayList<>()).add(run.lengthMs());
        }
        GoogleTask.TaskRun last = runs.get(runs.size() - 1);
        if (!last.ended()) {
          trace.assume("tasks that outlast the trace end with it");
        }
        finished &= last.ended();
        startMs = Math.min(startMs, runs.get(0).startMs());
        finishMs = Math.max(finishMs, last.startMs() + last.lengthMs());
      }
      List<StageSpec> stages = new ArrayList<>();
      for (Map.Entry<Size, List<Long>> own : lengthsMs.entrySet()) {
        Durations durations = Apps.durations(own.getValue(), Long::longValue);
        stages.add(Apps.stage("tasks-" + (stages.size() + 1), own.getKey(), durations));
      }
      if (stages.isEmpty()) {
        trace.drop("jobs with no task left");
      } else {
        AppSpec app =
            AppSpec.of(id, submitMs, queue, user, trace.assumedMaster(), stages, location);
        trace.add(
            finished
                ? Apps.recorded(app, startMs, finishMs)
                : ImportMark.withRecordedDurations(app));
      }
    }
  }
}
