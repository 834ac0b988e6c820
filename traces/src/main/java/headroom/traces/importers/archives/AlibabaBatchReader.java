package headroom.traces.importers.archives;

import headroom.engine.input.Units;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Size;
import headroom.traces.importers.Apps;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.TraceReader;
import headroom.traces.importers.text.Row;
import headroom.traces.importers.text.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads batch_task.csv of Alibaba's 2018 trace: a job is an application, and a row a stage. */
public final class AlibabaBatchReader implements TraceReader {
  private static final int NAME = 0;
  private static final int INSTANCES = 1;
  private static final int JOB = 2;
  private static final int STATUS = 4;
  private static final int START = 5;
  private static final int END = 6;
  private static final int CPU = 7;
  private static final int MEMORY = 8;
  private static final Table TABLE =
      new Table(
          row ->
              row.text(JOB).matches("[jJ]_\\d+")
                  && row.hasNumbers(START, END)
                  && row.cells().size() <= MEMORY + 2);

  @Override
  public String name() {
    return "alibaba-batch";
  }

  @Override
  public boolean recognises(String head) {
    return TABLE.find(head).isPresent();
  }

  @Override
  public void read(List<TraceFile> files, Trace trace) {
    long machineMb = trace.options().memoryMb("machine-memory", 512 * 1024);
    trace.note(
        "Memory is a percentage of a machine, taken as "
            + Units.formatMb(machineMb)
            + " (--machine-memory). A row's time spans all its instances, and so overstates each.");
    Map<String, TaskGraph> jobs = new LinkedHashMap<>();
    for (TraceFile file : files) {
      TABLE.read(
          file,
          trace,
          "the nine columns of batch_task.csv",
          row ->
              task(
                  row,
                  jobs.computeIfAbsent(row.text(JOB), id -> new TaskGraph(row.location())),
                  machineMb,
                  trace));
    }
    trace.total("jobs", jobs.size());
    jobs.forEach(
        (id, job) -> {
          if (job.isEmpty()) {
            trace.drop("jobs with no row left");
          } else {
            AppSpec app =
                AppSpec.of(
                    id,
                    job.firstStartMs(),
                    Apps.DEFAULT,
                    Apps.DEFAULT,
                    trace.assumedMaster(),
                    job.stages(trace),
                    job.location());
            trace.add(Apps.recorded(app, job.firstStartMs(), job.lastEndMs()));
          }
        });
  }

  private static void task(Row row, TaskGraph job, long machineMb, Trace trace) {
    trace.total("rows", 1);
    if (!row.text(STATUS).equalsIgnoreCase("Terminated")) {
      trace.drop("rows whose status is not Terminated");
      return;
    }
    long startMs = row.secondsAsMs(START, "start_time");
    long endMs = row.secondsAsMs(END, "end_time");
    if (startMs <= 0
        || endMs < startMs
        || IntStream.of(INSTANCES, CPU, MEMORY)
            .anyMatch(
                column ->
                    row.text(column).isEmpty()
                        || row.number(column, "column " + (column + 1)) <= 0)) {
      trace.drop("rows without sizes, or without a start and an end inside the trace");
      return;
    }
    int instances = ImportLimits.tasks(row.whole(INSTANCES, "instance_num"), row.location());
    double cores = row.number(CPU, "plan_cpu") / 100;
    double memoryMb = row.number(MEMORY, "plan_mem") / 100 * (double) machineMb;
    Size size = ImportLimits.size(memoryMb, cores, Map.of(), row.location());
    long instanceSeconds = instances * ((endMs - startMs) / 1000);
    trace.total("instances", instances);
    trace.total("instance_seconds", instanceSeconds);
    trace.used(memoryMb * (double) instanceSeconds, cores * (double) instanceSeconds);
    if (cores != Math.ceil(cores)) {
      trace.assume("rows had their cores rounded up");
    }
    job.add(
        Apps.stage(
            row.text(NAME), size, Durations.uniform(instances, Math.max(1000, endMs - startMs))),
        startMs,
        endMs);
  }
}
