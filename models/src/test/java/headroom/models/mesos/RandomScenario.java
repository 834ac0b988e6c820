package headroom.models.mesos;

import headroom.engine.spec.Durations;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded scenario that mixes every feature of the model. */
final class RandomScenario {
  private static final List<String> QUEUES =
      List.of("root.*", "root.etl", "root.ml", "root.ml.gpu", "root.web.a", "root.web.b");
  private static final List<String> CONF =
      List.of(
          "spark.mesos.coarse=false",
          "spark.mesos.mesosExecutor.cores=0.5",
          "spark.cores.max=6",
          "spark.executor.cores=2",
          "spark.dynamicAllocation.enabled=true",
          "spark.dynamicAllocation.enabled=true",
          "spark.executor.instances=3",
          "spark.dynamicAllocation.executorIdleTimeout=1500ms",
          "spark.dynamicAllocation.maxExecutors=4",
          "spark.dynamicAllocation.minExecutors=1",
          "spark.dynamicAllocation.sustainedSchedulerBacklogTimeout=250ms",
          "spark.mesos.gpus.max=1",
          "spark.mesos.rejectOfferDuration=7s",
          "spark.mesos.constraints=label:",
          "headroom.tasks.perOffer=1",
          "headroom.tasks.refuseSeconds=0",
          "headroom.tasks.refuseSeconds=12.5");

  final MesosRun mesos = new MesosRun().until(120_000);

  /** The CPU limit of the role etl, which has no child roles. */
  final long etlLimitMilliCpus;

  private final SplittableRandom random;

  RandomScenario(long seed) {
    random = new SplittableRandom(seed);
    mesos
        .set("seed", Long.toString(seed))
        .set("allocation_interval", pick("1s", "1s", "300ms", "7s"))
        .set("role_sorter", pick("drf", "asset"));
    mesos
        .agents(random.nextInt(1, 4), "8:8192", "", 0, Scenario.NEVER)
        .agents(
            2,
            "4.5:4096",
            pick("", "ssd"),
            random.nextInt(2) * 2500L,
            random.nextInt(10, 40) * 500L)
        .agents(1, "4:6000:2", "", random.nextInt(9000), Scenario.NEVER);
    etlLimitMilliCpus = random.nextInt(4, 20) * 1000L;
    mesos
        .set("quotas.etl.limits.cpus", Long.toString(etlLimitMilliCpus / 1000))
        .set("reservations.a.etl.cpus", pick("0", "1"));
    for (String setting :
        List.of(
            "quotas.etl.guarantees.cpus=3",
            "quotas.ml.guarantees.mem=5000",
            "quotas.ml.limits.mem=9000",
            "weights.web=2.5",
            "weights.web/a=0.3",
            "reservations.b.web.mem=2000",
            "reservations.b.web/a.cpus=2",
            "filter_gpu_resources=false",
            "min_allocatable_resources=cpus:2;mem:512")) {
      if (random.nextInt(3) == 0) {
        mesos.set(setting.split("=", -1)[0], setting.split("=", -1)[1]);
      }
    }
    long submitMs = 0;
    for (int apps = random.nextInt(2, 10); apps > 0; apps--) {
      submitMs += 250L * random.nextInt(3) * random.nextInt(12);
      String conf =
          CONF.stream().filter(unused -> random.nextInt(4) == 0).collect(Collectors.joining(" "));
      mesos.app(
          submitMs,
          QUEUES.get(random.nextInt(QUEUES.size())),
          pick("tasks", "spark"),
          conf,
          IntStream.range(0, random.nextInt(1, 4)).mapToObj(this::stage).toArray(StageSpec[]::new));
    }
  }

  private StageSpec stage(int index) {
    return new StageSpec(
        "s" + index,
        index > 0 && random.nextBoolean() ? List.of(index - 1) : List.of(),
        MesosRun.size(pick("1:1024", "0.5:512", "2:3000", "1:1024", "1:512:1")),
        random.nextInt(12) == 0 ? "ssd" : null,
        Durations.of(
            random.longs(random.nextInt(12), 1, 40).map(quarters -> quarters * 250).toArray()),
        random.nextInt(5) == 0 ? 1300 : 0);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
