package headroom.models.mesos;

import static headroom.models.mesos.MesosRun.LONG_MS;
import static headroom.models.mesos.MesosRun.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Location;
import headroom.engine.waits.BoundLimit;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Charge;
import headroom.engine.waits.Limit;
import headroom.engine.waits.Source;
import headroom.engine.waits.WaitReason;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MesosCausesTest {
  private final MesosRun mesos = new MesosRun().until(30_000);

  @Test
  void aQuotaLimit() {
    mesos
        .set("quotas.r.limits.cpus", "2")
        .agents("8:8192")
        .plain("r", "", tasks(6, "1:100", LONG_MS));
    BoundLimit bound = assertBlameAndCure(Cause.QUEUE_MAX, "vcores", "mesos.quotas.r.limits.cpus");
    assertThat(bound.limit().arithmetic()).contains("limit of 2 vcores and has consumed 2 vcores");
    assertThat(bound.limit().sources())
        .containsExactly(new Source("mesos.quotas.r.limits.cpus", "2", MesosRun.SCENARIO));
  }

  @Test
  void theGuaranteeOfARoleWithoutFrameworks() {
    mesos
        .set("quotas.idle.guarantees.mem", "8000")
        .agents("8:8192")
        .plain("r", "", tasks(6, "1:1000", LONG_MS));
    assertBlameAndCure(Cause.QUOTA_SET_ASIDE, "memory-mb", "mesos.quotas.idle.guarantees.mem");
  }

  @Test
  void anothersReservation() {
    mesos
        .set("reservations.a.etl.cpus", "7.5")
        .agents("8:8192")
        .plain("r", "", tasks(1, "1:1000", LONG_MS));
    assertBlameAndCure(Cause.QUOTA_SET_ASIDE, "vcores", "mesos.reservations.a.etl.cpus");
  }

  @Test
  void theGpuFilter() {
    mesos.agents("8:8192:1").plain("r", "", tasks(1, "1:1000", LONG_MS));
    assertBlameAndCure(Cause.OFFER_FILTER, "", "mesos.filter_gpu_resources");
  }

  @Test
  void theSmallestOffer() {
    mesos
        .set("min_allocatable_resources", "cpus:9")
        .agents("8:8192")
        .plain("r", "", tasks(1, "1:1000", LONG_MS));
    assertBlameAndCure(Cause.OFFER_FILTER, "", "mesos.min_allocatable_resources");
  }

  @Test
  void itsOwnFilter() {
    mesos
        .set("conf.headroom.tasks.refuseSeconds", "60")
        .agents("8:8192")
        .plain("r", "headroom.tasks.perOffer=1", tasks(3, "1:1000", LONG_MS));
    assertBlameAndCure(Cause.OFFER_FILTER, "", "headroom.tasks.refuseSeconds");
  }

  @Test
  void itsOwnCoreCap() {
    mesos.set("conf.spark.cores.max", "2").agents("8:8192").spark("", tasks(8, "1:1000", LONG_MS));
    assertBlameAndCure(Cause.OFFER_FILTER, "", "spark.cores.max");
  }

  @Test
  void coresThatFineExecutorsKeep() {
    mesos.agents("4:8192").spark("spark.mesos.coarse=false", tasks(4, "1:1000", LONG_MS));
    assertBlameAndCure(Cause.CLUSTER_FULL, "vcores", "");
  }

  @Test
  void rivalsThatDeclineWithShortFilters() {
    mesos.set("conf.spark.mesos.rejectOfferDuration", "5s").agents("8:8192");
    IntStream.range(0, 6)
        .forEach(
            unused ->
                mesos.app(
                    0, "idle", "spark", "spark.mesos.constraints=label:", tasks(1, "1:1", 1)));
    mesos.plain(
        "r",
        "headroom.tasks.perOffer=1 headroom.tasks.refuseSeconds=0",
        tasks(3, "1:1000", LONG_MS));
    assertBlameAndCure(Cause.BEHIND, "", "spark.mesos.rejectOfferDurationForUnmetConstraints");
  }

  @Test
  void aLongInterval() {
    mesos.set("allocation_interval", "1m").agents("1:1024").plain("r", "", tasks(2, "1:1024", 100));
    assertBlameAndCure(Cause.PACE, "", "");
  }

  @Test
  void aResourceThatNoNodeHas() {
    Results run = mesos.agents("8:8192").plain("r", "", tasks(1, "1:1:1", 1)).run();
    assertThat(run.apps.get(0).charges())
        .containsExactly(new Charge(new WaitReason(Cause.NO_NODE, "yarn.io/gpu", ""), 30_000));
  }

  @Test
  void aValueOfTheWorkloadLineIsChangedByAnOverrideForItsQueue() {
    Limit limit =
        mesos
            .agents("8:8192")
            .spark("spark.cores.max=2", tasks(8, "1:1000", LONG_MS))
            .run()
            .worstLimit("root.r")
            .limit();
    assertThat(limit.remedies())
        .containsExactly(
            Map.of("queue.r.spark.cores.max", "4"), Map.of("queue.r.spark.cores.max", "8"));
    assertThat(limit.sources())
        .containsExactly(new Source("spark.cores.max", "2", new Location("workload.jsonl", 1)));
  }

  /**
   * Checks the largest cause of the role r, and that one of its remedies at least halves the
   * waiting.
   */
  private BoundLimit assertBlameAndCure(Cause cause, String resource, String property) {
    Results before = mesos.run();
    BoundLimit bound = before.worstLimit("root.r");
    assertThat(bound.reason()).isEqualTo(new WaitReason(cause, resource, property));
    long leastMs = Long.MAX_VALUE;
    for (Map<String, String> remedy : bound.limit().remedies()) {
      remedy.forEach((key, value) -> mesos.set(key.substring("mesos.".length()), value));
      leastMs = Math.min(leastMs, unmetMs(mesos.run()));
    }
    assertThat(leastMs).isLessThan(unmetMs(before) / 2);
    return bound;
  }

  private static long unmetMs(Results run) {
    return run.apps.get(run.apps.size() - 1).unmetMs();
  }
}
