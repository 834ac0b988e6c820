package headroom.conformance.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import headroom.models.yarn.CgroupProperties;
import java.util.List;
import java.util.function.BiConsumer;

/** Applications that decide for themselves, on nodes whose cores they share. These go last. */
final class Frameworks {
  private Frameworks() {}

  static void spark(Draft draft) {
    sharedCores(draft);
    // Executors are held while idle, so less work fills the cluster.
    draft.load *= 0.8;
    draft.editSome(0.85, app -> asSpark(draft, app));
  }

  static void mapReduce(Draft draft) {
    sharedCores(draft);
    draft.editSome(0.85, app -> asMapReduce(draft, app));
  }

  static void tez(Draft draft) {
    sharedCores(draft);
    draft.editSome(0.85, app -> asTez(draft, app));
  }

  /** All of them side by side, and plain tasks. */
  static void mixed(Draft draft) {
    sharedCores(draft);
    List<BiConsumer<Draft, ObjectNode>> kinds =
        List.of(Frameworks::asSpark, Frameworks::asMapReduce, Frameworks::asTez);
    draft.editSome(0.85, app -> draft.dice.among(kinds).accept(draft, app));
  }

  /** Few applications, since Hadoop is sent every heartbeat. */
  private static void sharedCores(Draft draft) {
    Dice dice = draft.dice;
    draft.appCount = dice.between(12, 20);
    draft.meanTasks = 50;
    draft.longestTypicalSeconds = 20;
    draft.options.put("until", "15m").put("contention", "on");
    draft.onceTimed.add(
        spanMs -> {
          for (JsonNode group : draft.nodes) {
            ((ObjectNode) group).put("cores", group.get("vcores").asInt() / dice.pick(1, 2, 2));
          }
        });
    if (dice.chance(0.5)) {
      String prefix = "yarn.nodemanager.";
      draft.site.put(
          prefix + "container-executor.class",
          "org.apache.hadoop.yarn.server.nodemanager.LinuxContainerExecutor");
      draft.site.put(prefix + "resource.cpu.enabled", true);
      draft.maybe(0.4, draft.site, CgroupProperties.STRICT, true);
    }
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

  private static void asMapReduce(Draft draft, ObjectNode app) {
    Dice dice = draft.dice;
    ArrayNode stages = app.put("framework", "mapreduce").withArrayProperty("stages");
    stages.remove(2);
    if (stages.size() == 1 && dice.chance(0.8)) {
      stages
          .addObject()
          .put("name", "s1")
          .put("memory_mb", dice.among(draft.taskMb))
          .put("count", dice.between(1, 40))
          .put("duration_ms", dice.between(2000, 15_000));
    }
    if (stages.size() == 2) {
      ((ObjectNode) stages.get(1)).putArray("after").add("s0");
    }
    var conf = new Conf(dice, app.putObject("conf"));
    conf.maybe("mapreduce.job.reduce.slowstart.completedmaps", 0, 0.3, 0.8, 1);
    conf.maybe("yarn.app.mapreduce.am.job.reduce.rampup.limit", 0.1, 0.9, 1);
    conf.maybe("yarn.app.mapreduce.am.job.reduce.preemption.limit", 0, 0.2, 1);
    conf.maybe("mapreduce.job.reducer.preempt.delay.sec", 3, 20);
    conf.maybe("mapreduce.job.reducer.unconditional-preempt.delay.sec", -1, 0, 10);
    conf.maybe("mapreduce.job.running.map.limit", 0, 8, 20);
    conf.maybe("mapreduce.job.running.reduce.limit", 0, 5, 12);
    conf.maybe("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 333, 2000);
  }

  private static void asTez(Draft draft, ObjectNode app) {
    Dice dice = draft.dice;
    app.put("framework", "tez");
    int sharedMb = dice.among(draft.taskMb);
    for (JsonNode each : app.get("stages")) {
      ObjectNode stage = (ObjectNode) each;
      if (dice.chance(0.7)) {
        stage.put("memory_mb", sharedMb).put("vcores", 1);
      }
      stage.put("delay_ms", stage.path("delay_ms").asInt(dice.pick(0, 0, 3000, 12_000)));
    }
    var conf = new Conf(dice, app.putObject("conf"));
    conf.maybe("tez.am.container.reuse.enabled", true, false);
    conf.maybe("tez.am.container.idle.release-timeout-min.millis", -1, 0, 1000, 20_000);
    conf.maybe("tez.am.am-rm.heartbeat.interval-ms.max", 250, 1500);
    conf.maybe("headroom.tez.containerStartup", "1500ms");
    if (dice.chance(0.4)) {
      conf.always("tez.am.mode.session", true);
      conf.always("tez.session.am.dag.submit.timeout.secs", 3, 30);
      conf.maybe("tez.am.session.min.held-containers", 1, 5);
    }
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
