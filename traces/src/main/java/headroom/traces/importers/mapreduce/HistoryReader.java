package headroom.traces.importers.mapreduce;

import headroom.engine.input.SettingTree;
import headroom.traces.importers.Apps;
import headroom.traces.importers.BuiltInReader;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.mapreduce.HistoryJob.TaskAttempt;
import headroom.traces.importers.text.RecordReader;
import headroom.traces.importers.text.TraceRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads .jhist files, in Avro's JSON or binary encoding, with the _conf.xml beside each. */
public final class HistoryReader extends BuiltInReader {
  private static final Logger LOG = LoggerFactory.getLogger(HistoryReader.class);
  private static final String BINARY = "Avro-Binary";

  /** The first line names the encoding, and the second holds the schema. */
  private static final Pattern HEADER = Pattern.compile("(?:.*+\\R?+){2}");

  private static final Predicate<String> FIELDS =
      RecordReader.keys(
          "type",
          "event",
          "string",
          "jobid",
          "userName",
          "jobQueueName",
          "submitTime",
          "launchTime",
          "startTime",
          "finishTime",
          "uberized",
          "attemptId",
          "taskid",
          "shuffleFinishTime",
          "counters",
          "groups",
          "counts",
          "name",
          "value");
  private static final RecordReader JSON_EVENTS =
      new RecordReader(FIELDS.or(key -> key.startsWith("org.apache.hadoop.")));

  public HistoryReader() {
    super("jhist", 20, head -> head.startsWith("Avro-Json") || head.startsWith(BINARY));
  }

  @Override
  public void read(List<TraceFile> files, Trace trace) {
    Set<String> ids = new HashSet<>();
    // Backwards, because of two files of one job the later attempt's repeats the earlier one's.
    for (TraceFile file :
        files.stream().sorted(Comparator.comparing(TraceFile::name).reversed()).toList()) {
      HistoryJob job = new HistoryJob(file.at(0));
      JobEvents events = new JobEvents(job);
      String header = HEADER.matcher(file.head()).results().findFirst().orElseThrow().group();
      if (header.startsWith(BINARY)) {
        BinaryEvents.read(file, FIELDS, events::add);
      } else {
        JSON_EVENTS.readJsonLog(file, header, events::add, () -> {});
      }
      if (job.id.isEmpty()) {
        trace.dropFile(file, "files that end before their job is submitted", "copy them again");
      } else if (!ids.add(job.id)) {
        trace.dropFile(file, "further files of a job", "");
      } else if (!trace.dropIfKnown(job.id)) {
        if (job.id.matches("\\w+")) { // An id must not lead out of the folder.
          file.sibling(job.id + "_conf.xml").ifPresent(conf -> readProperties(conf, job));
        }
        events.finish(trace);
        job.addTo(trace);
      }
    }
  }

  private static void readProperties(TraceFile conf, HistoryJob job) {
    LOG.debug("Reading the sizes of {} from {}", job.id, conf.name());
    job.properties.fromConfigurationFile = true;
    RecordReader.readXml(
        conf,
        "property",
        entry -> job.properties.set(entry.text("name", ""), entry.text("value", "")));
  }

  /** Gathers the events of one job. */
  private static final class JobEvents {
    private record AttemptStart(HistoryJob.TaskPhase phase, String task, long ms) {}

    private final HistoryJob job;
    private final Map<String, AttemptStart> starts = new LinkedHashMap<>();
    private final Map<String, TaskAttempt> ended = new HashMap<>();
    private boolean moved;

    JobEvents(HistoryJob job) {
      this.job = job;
    }

    void add(TraceRecord event) {
      String type = event.text("type", "");
      // The body stands under the name of its Avro record.
      List<SettingTree> union = event.object("event").tree().children();
      TraceRecord body =
          union.isEmpty() ? TraceRecord.empty(event.location()) : new TraceRecord(union.get(0));
      String attemptId = body.text("attemptId", "");
      long startMs = body.timeMs("startTime", 0);
      long finishMs = body.timeMs("finishTime", 0);
      job.lastSeenMs = Math.max(job.lastSeenMs, Math.max(startMs, finishMs));
      switch (type) {
        case "JOB_SUBMITTED" -> {
          job.id = body.text("jobid", "");
          job.user = text(body, "userName", Apps.DEFAULT);
          job.submitMs = body.timeMs("submitTime", 0);
          job.queue = moved ? job.queue : text(body, "jobQueueName", "");
        }
        case "JOB_QUEUE_CHANGED" -> {
          job.queue = text(body, "jobQueueName", job.queue);
          moved = true;
        }
        case "AM_STARTED" ->
            job.masterStartMs = job.masterStartMs > 0 ? job.masterStartMs : startMs;
        case "JOB_INITED" -> {
          job.launchMs = body.timeMs("launchTime", 0);
          job.uber = body.text("uberized", "").equals("true");
        }
        case "MAP_ATTEMPT_STARTED", "REDUCE_ATTEMPT_STARTED" -> {
          var phase = type.startsWith("MAP") ? job.maps : job.reduces;
          starts.put(attemptId, new AttemptStart(phase, body.text("taskid", ""), startMs));
          ImportLimits.listedTasks(starts.size(), body.location());
        }
        case "JOB_FINISHED", "JOB_FAILED", "JOB_KILLED", "JOB_ERROR" -> job.finished = true;
        default -> {
          AttemptStart start = starts.get(attemptId);
          if (start != null && body.has("finishTime")) {
            ended.putIfAbsent(
                attemptId,
                new TaskAttempt(
                    start.ms(),
                    finishMs,
                    type.endsWith("_FINISHED"),
                    body.timeMs("shuffleFinishTime", 0),
                    cpuMs(body.object("counters").tree())));
          }
        }
      }
    }

    void finish(Trace trace) {
      trace.total("jobs", 1);
      trace.total("attempts", starts.size());
      if (!job.finished) {
        trace.assume("jobs whose history is cut short end with it");
      }
      Map<String, List<TaskAttempt>> byTask = new HashMap<>();
      starts.forEach(
          (id, start) -> {
            var attempts = byTask.computeIfAbsent(start.task(), task -> new ArrayList<>());
            if (attempts.isEmpty()) {
              start.phase().tasks.add(attempts);
            }
            TaskAttempt attempt =
                ended.getOrDefault(id, new TaskAttempt(start.ms(), 0, false, 0, 0));
            attempts.add(attempt);
            trace.total(start.phase().name + "s_finished", attempt.succeeded() ? 1 : 0);
          });
    }

    /** Finds the counter at any depth, since Avro wraps counters that are optional. */
    private static long cpuMs(SettingTree counters) {
      var counter = new TraceRecord(counters);
      return counter.text("name", "").equals("CPU_MILLISECONDS")
          ? counter.whole("value", 0)
          : counters.children().stream().mapToLong(JobEvents::cpuMs).max().orElse(0);
    }

    /** Returns a text that Avro's JSON may have wrapped, as it does optional values. */
    private static String text(TraceRecord body, String key, String fallback) {
      return body.text(key, body.object(key).text("string", fallback));
    }
  }
}
