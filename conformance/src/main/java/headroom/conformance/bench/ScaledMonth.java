package headroom.conformance.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A cluster of spot nodes that a Dataproc policy resizes from 100 to 3,000 and back, every day. */
final class ScaledMonth {
  static final int LEAST_NODES = 100;
  static final int MOST_NODES = 3000;

  private static final long DAY_MS = 86_400_000;
  private static final int NODE_MB = 65_536;
  private static final int TASK_MB = 16_384;
  private static final int QUEUES = 4;

  private ScaledMonth() {}

  static void write(Path folder, double days) throws IOException {
    Files.writeString(
        folder.resolve("scenario.yaml"),
        """
        scheduler: capacity
        workload: workload.jsonl
        nodes:
          - {name: core, count: %s, memory: %s, vcores: 16, price: 0.96}
          - {name: task, count: 0, memory: %2$s, vcores: 16, price: 0.42, spot: {lifetime: 12h}}
        autoscaling: [{policy: policy.yaml, groups: [core, task]}]
        set:
          yarn.scheduler.maximum-allocation-mb: %2$s
          yarn.scheduler.capacity.root.queues: team0,team1,team2,team3
        """
                .formatted(LEAST_NODES, NODE_MB)
            + IntStream.range(0, QUEUES)
                .mapToObj(
                    queue ->
                        """
                      yarn.scheduler.capacity.root.team%s.capacity: 25
                      yarn.scheduler.capacity.root.team%1$s.user-limit-factor: 4
                    """
                            .formatted(queue))
                .collect(Collectors.joining()));
    Files.writeString(
        folder.resolve("policy.yaml"),
        """
        workerConfig: {minInstances: %s, maxInstances: %1$s}
        secondaryWorkerConfig: {maxInstances: %s}
        basicAlgorithm:
          yarnConfig: {scaleUpFactor: 1, scaleDownFactor: 1, gracefulDecommissionTimeout: 1h}
        """
            .formatted(LEAST_NODES, MOST_NODES - LEAST_NODES));
    writeWorkload(folder.resolve("workload.jsonl"), Math.round(days * DAY_MS));
  }

  /** The load is a wave that stays low for half of each day, and peaks above the largest size. */
  private static void writeWorkload(Path file, long lengthMs) throws IOException {
    var random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      int app = 0;
      for (long nowMs = 0; nowMs < lengthMs; app++) {
        double wave = Math.max(0, StrictMath.sin(2 * Math.PI * (double) nowMs / DAY_MS));
        double loadMb = NODE_MB * (0.3 * LEAST_NODES + MOST_NODES * wave);
        int tasks = random.nextInt(10, 20 + (int) (400 * wave));
        long taskMs = random.nextLong(300_000, 2_400_000);
        out.write(
            """
            {"id":"app-%s","submit_ms":%s,"queue":"team%s","user":"user%s","am":{"memory_mb":2048},\
            "stages":[{"name":"work","count":%s,"memory_mb":%s,"vcores":4,"duration_ms":%s}]}
            """
                .formatted(
                    app,
                    nowMs,
                    random.nextInt(QUEUES),
                    random.nextInt(40),
                    tasks,
                    TASK_MB,
                    taskMs));
        nowMs += Math.round((double) tasks * TASK_MB * (double) taskMs / loadMb);
      }
    }
  }
}
