package headroom.traces.importers;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the events of Spark's log. Times count from a start in March 2024. */
final class SparkLogs {
  static final long START_MS = 1_709_539_200_000L;

  private SparkLogs() {}

  /** Returns the first events of a log. Properties are "NAME=VALUE" without "spark.". */
  static String start(String version, String id, long ms, String properties) {
    String json =
        Arrays.stream(properties.split(" +"))
            .map(property -> "\"spark." + property.replace("=", "\":\"") + "\"")
            .collect(Collectors.joining(","));
    return """
        {"Event":"SparkListenerLogStart","Spark Version":"%s"}
        {"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{%s}}
        {"Event":"SparkListenerApplicationStart","App ID":"%s","Timestamp":%s,"User":"spark"}
        """
        .formatted(version, json, id, START_MS + ms);
  }

  static String executor(int id, long ms, int cores, int profile) {
    return """
        {"Event":"SparkListenerExecutorAdded","Timestamp":%s,"Executor ID":"%s",\
        "Executor Info":{"Total Cores":%s,"Resource Profile Id":%s}}
        """
        .formatted(START_MS + ms, id, cores, profile);
  }

  static String end(long ms) {
    return "{\"Event\":\"SparkListenerApplicationEnd\",\"Timestamp\":%s}\n"
        .formatted(START_MS + ms);
  }

  /** Returns a log of a minute, with one executor of 4 cores from its fifth second. */
  static String whole(String version, String id, String properties) {
    return start(version, id, 0, properties) + executor(1, 5000, 4, 0) + end(60_000);
  }

  /** Returns the start of a job. Stages are "ID:RDD" or "ID:RDD:PARENT,PARENT". */
  static String job(int id, String pool, int partitions, String... stages) {
    List<String> ids = Arrays.stream(stages).map(stage -> stage.split(":", -1)[0]).toList();
    List<String> infos =
        Arrays.stream(stages).map(stage -> stageInfo(stage, partitions, partitions, "")).toList();
    return """
        {"Event":"SparkListenerJobStart","Job ID":%s,"Stage Infos":%s,"Stage IDs":%s,\
        "Properties":{"spark.scheduler.pool":"%s","password":"hunter2"}}
        """
        .formatted(id, infos, ids, pool);
  }

  static String submitted(String stage, long ms, int tasks, int partitions) {
    String info = stageInfo(stage, tasks, partitions, ",\"Submission Time\":" + (START_MS + ms));
    return "{\"Event\":\"SparkListenerStageSubmitted\",\"Stage Info\":" + info + "}\n";
  }

  /** Returns the end of a map task that succeeded, and computed for half of its time. */
  static String task(int stage, int index, int executor, long launchMs, long finishMs) {
    return """
        {"Event":"SparkListenerTaskEnd","Stage ID":%s,"Stage Attempt ID":0,"Task Type":"ShuffleMapTask",\
        "Task End Reason":{"Reason":"Success"},"Task Info":{"Index":%s,"Executor ID":"%s","Launch Time":%s,\
        "Finish Time":%s,"Speculative":false},"Task Metrics":{"Executor Deserialize Time":0,\
        "Executor CPU Time":%s,"Peak Execution Memory":0,"Input Metrics":{"Bytes Read":0}}}
        """
        .formatted(
            stage,
            index,
            executor,
            START_MS + launchMs,
            START_MS + finishMs,
            (finishMs - launchMs) * 500_000);
  }

  private static String stageInfo(String stage, int tasks, int partitions, String more) {
    String[] parts = (stage + ":").split(":", -1);
    return """
        {"Stage ID":%s,"Number of Tasks":%s,"Parent IDs":[%s],"RDD Info":[{"RDD ID":%s,"Name":"MapPartitionsRDD",\
        "Number of Partitions":%s,"Storage Level":{"Use Memory":false}}]%s}\
        """
        .formatted(parts[0], tasks, parts[2], parts[1], partitions, more);
  }
}
