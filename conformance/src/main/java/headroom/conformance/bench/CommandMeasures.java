package headroom.conformance.bench;

import headroom.conformance.process.Launcher;
import headroom.conformance.process.Markdown;
import headroom.planner.Study;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Commands other than {@code run}, as whole processes. */
final class CommandMeasures {
  private static final int PATIENCE_SECONDS = 60;
  private static final long EPOCH_MS = 1_700_000_000_000L;

  /** It leaves the JVM a quarter of 2 GiB for itself. */
  private static final String SMALL_HEAP = "-Xmx1536m";

  private final Workbench bench;
  private final String name;

  CommandMeasures(Workbench bench, String name) {
    this.bench = bench;
    this.name = name;
  }

  void plan() throws IOException, InterruptedException {
    SwimDay.fb2009(bench, name);
    report(
        "`plan` for `p95_wait<=5m` on FB-2009, growth 1, 1.5 and 2",
        bench.launcher.headroom(
            bench.folder(name),
            "",
            "plan",
            "scenario.yaml",
            "--size",
            "worker",
            "--target",
            "p95_wait<=5m",
            "--growth",
            "1,1.5,2",
            "--out",
            freshFolder("plan")));
  }

  void restImport() throws IOException, InterruptedException {
    int apps = 1_000_000 / bench.shrink;
    Path dump = bench.folder(name).resolve("apps.json");
    Path workload = dump.resolveSibling("workload.jsonl");
    writeRestDump(dump, apps);
    Files.deleteIfExists(workload);
    Launcher.Finished process =
        bench.launcher.headroom(
            bench.folder(name), "-Xmx1g", "import", dump.toString(), "--out", workload.toString());
    Files.delete(dump);
    try (Stream<String> lines = Files.lines(workload)) {
      if (lines.count() != apps) {
        throw new IOException(workload + " does not have " + apps + " applications");
      }
    }
    report("`import` of " + Rows.count(apps) + " REST applications with `-Xmx1g`", process);
  }

  void sparkWeek() throws IOException, InterruptedException {
    int apps = 100_000 / bench.shrink;
    Path folder = bench.folder(name);
    Path history = Files.createTempDirectory(folder, "history");
    SparkWeek.write(history, apps);
    Files.writeString(
        folder.resolve("scenario.yaml"),
        """
        scheduler: capacity
        nodes: [{name: worker, count: 50, memory: 16GiB, vcores: 32}]
        set: {yarn.scheduler.capacity.root.queues: default, yarn.scheduler.capacity.root.default.capacity: 100, yarn.scheduler.capacity.maximum-am-resource-percent: 0.5}
        workload: workload.jsonl
        sample: 60s
        """);
    String what =
        Rows.count(apps)
            + " Spark applications with "
            + Rows.count((double) apps * SparkWeek.TASKS_EACH)
            + " tasks";
    reportMemory(
        "`import` of " + what,
        bench.launcher.headroom(
            folder, SMALL_HEAP, "import", history.toString(), "--out", "workload.jsonl"));
    PathUtils.deleteDirectory(history);
    reportMemory(
        "`run` of them",
        bench.launcher.headroom(
            folder, SMALL_HEAP, "run", "scenario.yaml", "--tables-only", "--out", "out"));
  }

  void scaledMonth() throws IOException, InterruptedException {
    Path folder = bench.folder(name);
    double days = 30.0 / bench.shrink;
    ScaledMonth.write(folder, days);
    Launcher.Finished process =
        bench.launcher.headroom(folder, "-Xmx384m", "run", "scenario.yaml", "--out", "out");
    Markdown.print(
        name,
        "`run` of %s days with up to %s autoscaled spot nodes, with `-Xmx384m`"
            .formatted(
                Rows.count(days),
                Rows.count(Study.readSummary(folder.resolve("out")).cluster().value("peak_nodes"))),
        Markdown.seconds(process.seconds()) + "; peak heap " + Rows.heap(process),
        Rows.goal("in 512 MiB", true));
  }

  /** A process that needs more memory has already failed. */
  private void reportMemory(String measure, Launcher.Finished process) {
    Markdown.print(
        name,
        measure + ", with `" + SMALL_HEAP + "`",
        Markdown.seconds(process.seconds()) + "; peak heap " + Rows.heap(process),
        Rows.goal("in 2 GiB", true));
  }

  /** Returns a folder in which no earlier search is left to be resumed. */
  private String freshFolder(String prefix) throws IOException {
    return Files.createTempDirectory(bench.folder(name), prefix).toString();
  }

  private void report(String measure, Launcher.Finished process) {
    Markdown.print(
        name,
        measure,
        Markdown.seconds(process.seconds()) + "; peak heap " + Rows.heap(process),
        Rows.goal("under a minute", process.seconds() < PATIENCE_SECONDS));
  }

  /** The applications are in no order, as in a ResourceManager's answer. */
  private static void writeRestDump(Path file, int apps) throws IOException {
    var random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("{\"apps\":{\"app\":[");
      for (int app = 1; app <= apps; app++) {
        long submitMs = EPOCH_MS + random.nextLong(2000L * apps);
        long launchMs = submitMs + random.nextLong(30_000);
        long seconds = random.nextLong(20, 3600);
        long finishMs = launchMs + 1000 * seconds;
        long vcoreSeconds = seconds * random.nextLong(2, 50);
        out.write(app == 1 ? "" : ",");
        out.write(
            String.format(
                Locale.ROOT,
                """
                {"id":"application_1700000000000_%07d","user":"user%d","name":"job %d","queue":"root.team%d",\
                "state":"FINISHED","finalStatus":"SUCCEEDED","progress":100.0,"trackingUI":"History",\
                "diagnostics":"","clusterId":1700000000000,"applicationType":"SPARK","applicationTags":"",\
                "priority":0,"startedTime":%d,"launchTime":%d,"finishedTime":%d,"elapsedTime":%d,\
                "amHostHttpAddress":"worker-1:8042","allocatedMB":-1,"allocatedVCores":-1,"reservedMB":-1,\
                "reservedVCores":-1,"runningContainers":-1,"memorySeconds":%d,"vcoreSeconds":%d,\
                "queueUsagePercentage":0.0,"clusterUsagePercentage":0.0,"preemptedResourceMB":0,\
                "preemptedResourceVCores":0,"numNonAMContainerPreempted":0,"numAMContainerPreempted":0,\
                "logAggregationStatus":"SUCCEEDED","unmanagedApplication":false,"amNodeLabelExpression":""}\
                """,
                app,
                random.nextInt(500),
                app,
                random.nextInt(50),
                submitMs,
                launchMs,
                finishMs,
                finishMs - submitMs,
                2048 * vcoreSeconds,
                vcoreSeconds));
      }
      out.write("]}}");
    }
  }
}
