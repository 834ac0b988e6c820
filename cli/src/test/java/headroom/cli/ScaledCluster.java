package headroom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A scenario in a folder whose nodes come and go. Its first node heartbeats at whole seconds. */
final class ScaledCluster {
  String scheduler = "capacity";

  private final Path folder;
  private final List<String> nodes = new ArrayList<>();
  private final List<String> apps = new ArrayList<>();
  private String autoscaling = "";

  ScaledCluster(Path folder) {
    this.folder = folder;
  }

  static String dataproc(int mostPrimaries, int mostSecondaries, String yarnConfig) {
    return """
        workerConfig: {minInstances: 2, maxInstances: %s}
        secondaryWorkerConfig: {maxInstances: %s}
        basicAlgorithm: {yarnConfig: {%s}}
        """
        .formatted(mostPrimaries, mostSecondaries, yarnConfig);
  }

  static String factors(double up, double down, String drainTimeout) {
    return "scaleUpFactor: %s, scaleDownFactor: %s, gracefulDecommissionTimeout: %s"
        .formatted(up, down, drainTimeout);
  }

  static String rules(int least, int most, String... rules) {
    return "{'Constraints': {'MinCapacity': %s, 'MaxCapacity': %s}, 'Rules': [\n%s]}"
        .formatted(least, most, String.join(",\n", rules))
        .replace('\'', '"');
  }

  /** Takes a condition such as "IsIdle GREATER_THAN 0". */
  static String rule(String name, String condition, int nodes, int cooldownS) {
    String[] parts = condition.split(" ", -1);
    return ("{'Name': '%s', 'Action': {'SimpleScalingPolicyConfiguration': {'ScalingAdjustment': %s, 'CoolDown': %s}},"
            + " 'Trigger': {'CloudWatchAlarmDefinition': {'MetricName': '%s', 'ComparisonOperator': '%s', 'Threshold': %s, 'Period': 300}}}")
        .formatted(name, nodes, cooldownS, parts[0], parts[1], parts[2]);
  }

  static String managed(int least, int most, int mostCore, int mostOnDemand) {
    return """
        {"ComputeLimits": {"UnitType": "Instances", "MinimumCapacityUnits": %s, "MaximumCapacityUnits": %s,
          "MaximumCoreCapacityUnits": %s, "MaximumOnDemandCapacityUnits": %s}}
        """
        .formatted(least, most, mostCore, mostOnDemand);
  }

  /** Adds nodes of 12 GiB, with more keys. */
  ScaledCluster group(String name, int count, String... more) {
    nodes.add(
        "  - {name: %s, count: %s, memory: 12GiB, vcores: 24, %s}"
            .formatted(name, count, String.join(", ", more)));
    return this;
  }

  ScaledCluster policy(String text, String keys) throws IOException {
    Files.writeString(folder.resolve("policy"), text);
    autoscaling = "autoscaling: [{policy: policy, " + keys + "}]";
    return this;
  }

  /** Adds an application whose master and tasks have 1 GiB each. */
  ScaledCluster submit(String id, long atS, int tasks, long seconds) {
    return submit(
        id,
        atS,
        "'stages': [{'name': 's', 'count': %s, 'memory_mb': 1024, 'duration_ms': %s}]"
            .formatted(tasks, 1000 * seconds));
  }

  ScaledCluster submit(String id, long atS, String keys) {
    apps.add(
        "{'id': '%s', 'submit_ms': %s, 'queue': 'default', 'user': 'u', 'am': {'memory_mb': 1024}, %s}"
            .formatted(id, 1000 * atS, keys)
            .replace('\'', '"'));
    return this;
  }

  Path write() throws IOException {
    Files.write(folder.resolve("w.jsonl"), apps);
    String queues =
        """
        set:
          yarn.scheduler.capacity.root.queues: default
          yarn.scheduler.capacity.root.default.capacity: 100
          yarn.scheduler.capacity.maximum-am-resource-percent: 1
          yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 100
        """;
    return Files.writeString(
        folder.resolve("scenario.yaml"),
        String.join(
            "\n",
            "scheduler: " + scheduler,
            "workload: w.jsonl",
            "nodes:",
            String.join("\n", nodes),
            autoscaling,
            scheduler.equals("capacity") ? queues : ""));
  }

  Path out() {
    return folder.resolve("out");
  }

  /** Runs it with overrides, each written KEY=VALUE. */
  Shell run(String... overrides) throws IOException {
    List<Object> words = new ArrayList<>(List.of("run", write(), "--out", out(), "--tables-only"));
    Arrays.stream(overrides).forEach(override -> words.addAll(List.of("--set", override)));
    return Shell.headroom(words.toArray());
  }

  List<Map<String, String>> rows(String table) throws IOException {
    return Shell.rows(out().resolve(table + ".csv"));
  }

  /** Returns "SECOND COUNT GROUP CHANGE" for what happened to the nodes after the start. */
  List<String> history() throws IOException {
    Map<List<String>, Integer> counts = new LinkedHashMap<>();
    for (Map<String, String> row : rows("nodes")) {
      long timeMs = Long.parseLong(row.get("time_ms"));
      if (timeMs > 0) {
        counts.merge(
            List.of(timeMs / 1000 + "s", row.get("group") + " " + row.get("change")),
            1,
            Integer::sum);
      }
    }
    return counts.entrySet().stream()
        .map(each -> each.getKey().get(0) + " " + each.getValue() + " " + each.getKey().get(1))
        .toList();
  }

  long waitedMs(String cause) throws IOException {
    return rows("waits").stream()
        .filter(row -> row.get("cause").equals(cause))
        .mapToLong(row -> Long.parseLong(row.get("unmet_ms")))
        .sum();
  }

  List<String> outcomes() throws IOException {
    return rows("containers").stream().map(row -> row.get("outcome")).toList();
  }
}
