package headroom.conformance.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Applications that decide for themselves, on nodes whose cores they share. */
final class Frameworks {
  private Frameworks() {}

  /** Few applications, since Hadoop is sent every heartbeat. It follows the other features. */
  static void spark(Draft draft) {
    sharedCores(draft);
    // Executors are held while idle, so less work fills the cluster.
    draft.load *= 0.8;
    draft.editSome(0.85, app -> asSpark(draft, app));
  }

  private static void sharedCores(Draft draft) {
    Dice dice = draft.dice;
    draft.appCount = dice.between(12, 20);
    draft.meanTasks = 50;
    draft.longestTypicalSeconds = 20;
    draft.options.put("until", "15m");
    draft.editSome(
        0.7,
        app -> {
          for (JsonNode stage : app.get("stages")) {
            ((ObjectNode) stage)
                .put("cpu", dice.pick(0.0, 0.3, 0.75, 1.0))
                .put("threads", dice.pick(1, 1, 2, 4));
          }
        });
  }

  private static void asSpark(Draft draft, ObjectNode app) {
    Dice dice = draft.dice;
    app.put("framework", "spark");
    var conf = new Conf(dice, app.putObject("conf"));
    conf.always("spark.executor.cores", 2, 3, 4);
    conf.always("spark.task.cpus", 1, 1, 2);
    conf.always("spark.executor.memory", "2g", "3g", "4g", "7g", "11g");
    conf.always("spark.submit.deployMode", "client", "cluster");
    conf.maybe("spark.shuffle.service.enabled", true);
    conf.maybe("spark.scheduler.minRegisteredResourcesRatio", 0, 0.3, 1);
    conf.maybe("spark.scheduler.maxRegisteredResourcesWaitingTime", "2s", "10s");
    conf.maybe("spark.yarn.scheduler.heartbeat.interval-ms", 100, 1000, 1700, 5000);
    conf.maybe("spark.yarn.scheduler.initial-allocation.interval", "50ms", "1s");
    conf.maybe("spark.stage.maxConsecutiveAttempts", 1, 2);
    conf.maybe("headroom.spark.masterStartup", "1s", "4321ms");
    conf.maybe("headroom.spark.masterShutdown", "1s", "2500ms");
    conf.maybe("headroom.spark.executorStartup", "1s", "3210ms");
    conf.maybe("headroom.spark.executorWarmUp", "700ms", "2s");
    if (dice.chance(0.6)) {
      dynamicAllocation(conf);
    } else {
      conf.always("spark.executor.instances", 2, 5, 10, 20);
    }
    if (dice.chance(0.4)) {
      conf.always("spark.scheduler.mode", "FAIR");
      conf.maybe("headroom.spark.pool.urgent.weight", 2, 5);
      conf.maybe("headroom.spark.pool.urgent.minShare", 2, 8);
    }
    int job = 0;
    for (JsonNode stage : app.get("stages")) {
      job += dice.pick(0, 0, 1);
      ((ObjectNode) stage)
          .put("job", job)
          .put("pool", dice.pick("default", "urgent"))
          .put("warm_up_ms", dice.pick(0, 0, 400))
          .put("caches", dice.chance(0.15))
          .put("delay_ms", stage.path("delay_ms").asInt(dice.pick(0, 0, 150, 20_000)));
    }
  }

  private static void dynamicAllocation(Conf conf) {
    String prefix = "spark.dynamicAllocation.";
    conf.always(prefix + "enabled", true);
    conf.always(prefix + "executorIdleTimeout", "1s", "5s", "60s");
    conf.maybe(prefix + "minExecutors", 1, 2);
    conf.maybe(prefix + "initialExecutors", 2, 4);
    conf.maybe(prefix + "maxExecutors", 4, 12);
    conf.maybe(prefix + "executorAllocationRatio", 0.3, 0.5);
    conf.maybe(prefix + "schedulerBacklogTimeout", "2s", "5s");
    conf.maybe(prefix + "cachedExecutorIdleTimeout", "10s");
    conf.maybe(prefix + "shuffleTracking.timeout", "3s", "30s");
  }

  /** An application's properties, each of which gets one of some values. */
  private record Conf(Dice dice, ObjectNode properties) {
    void always(String name, Object... values) {
      properties.put(name, dice.among(List.of(values)).toString());
    }

    void maybe(String name, Object... values) {
      if (dice.chance(0.35)) {
        always(name, values);
      }
    }
  }
}
