package headroom.traces.importers.mapreduce;

import headroom.traces.importers.Apps;
import headroom.traces.importers.BuiltInReader;
import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.text.RecordReader;
import headroom.traces.importers.text.TraceRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the traces that {@code hadoop rumentrace} makes of job history. */
public final class RumenReader extends BuiltInReader {

  private static final RecordReader JOBS =
      new RecordReader(
          JobProperties.KEYS.or(
              RecordReader.keys(
                  "jobID",
                  "user",
                  "queue",
                  "submitTime",
                  "launchTime",
                  "finishTime",
                  "jobMapMB",
                  "jobReduceMB",
                  "jobProperties",
                  "mapTasks",
                  "reduceTasks",
                  "attempts",
                  "result",
                  "startTime",
                  "shuffleFinished",
                  "resourceUsageMetrics",
                  "cumulativeCpuUsage")));

  public RumenReader() {
    super("rumen", 30, RecordReader.isJsonWith("\"(jobID|mapTasks)\"\\s*:"));
  }

  @Override
  public void read(List<TraceFile> files, Trace trace) {
    Map<List<String>, String> fileByJob = new HashMap<>();
    JOBS.readJson(files, record -> addJob(record, fileByJob, trace));
  }

  private static void addJob(TraceRecord record, Map<List<String>, String> fileByJob, Trace trace) {
    HistoryJob job = new HistoryJob(record.location());
    job.id = record.setting("jobID").value();
    String file = record.location().file();
    var identity = List.of(job.id, record.text("submitTime", ""), record.text("finishTime", ""));
    // Traces that were made by hand repeat a job within one file on purpose.
    if (!fileByJob.computeIfAbsent(identity, first -> file).equals(file)) {
      trace.drop("jobs that an earlier file has, with the same id and times");
      return;
    }
    if (trace.dropIfKnown(job.id)) {
      return;
    }
    trace.total("jobs", 1);
    job.queue = record.text("queue", "");
    job.user = record.text("user", Apps.DEFAULT);
    job.submitMs = record.timeMs("submitTime", 0);
    job.launchMs = record.timeMs("launchTime", 0);
    job.lastSeenMs = record.timeMs("finishTime", 0);
    job.finished = job.lastSeenMs > 0;
    record
        .object("jobProperties")
        .tree()
        .children()
        .forEach(property -> job.properties.set(property.name(), property.text()));
    job.maps.hintMb = record.whole("jobMapMB", 0);
    job.reduces.hintMb = record.whole("jobReduceMB", 0);
    for (HistoryJob.TaskPhase phase : List.of(job.maps, job.reduces)) {
      for (TraceRecord task : record.objects(phase.name + "Tasks")) {
        var attempts = task.objects("attempts").stream().map(RumenReader::attempt).toList();
        phase.tasks.add(attempts);
        trace.total("attempts", attempts.size());
      }
      trace.total(phase.name + "s", phase.tasks.size());
    }
    job.addTo(trace);
  }

  private static HistoryJob.TaskAttempt attempt(TraceRecord attempt) {
    return new HistoryJob.TaskAttempt(
        attempt.timeMs("startTime", 0),
        attempt.timeMs("finishTime", 0),
        attempt.text("result", "").equalsIgnoreCase("SUCCESS"),
        attempt.timeMs("shuffleFinished", 0),
        attempt.object("resourceUsageMetrics").whole("cumulativeCpuUsage", 0));
  }
}
