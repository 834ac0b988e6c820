package headroom.models.mesos;

import static headroom.models.mesos.MesosRun.LONG_MS;
import static headroom.models.mesos.MesosRun.size;
import static headroom.models.mesos.MesosRun.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.cluster.Container;
import headroom.engine.results.OfferResult;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expectations of Spark's two Mesos backend suites, and what follows from their rules. */
class SparkTest {
  private static final String FINE =
      "spark.mesos.coarse=false spark.executor.memory=100m spark.task.cpus=2 ";
  private static final String DYNAMIC =
      "spark.dynamicAllocation.enabled=true spark.executor.cores=1 ";
  private static final StageSpec ONE_TASK = tasks(1, "1:1", LONG_MS);
  private final MesosRun mesos = new MesosRun();

  @Test
  void aFineExecutorTakesItsOwnCoresNotATasks() {
    Results run =
        mesos
            .agents("4:1024")
            .agents(1, "5:1024", "", 100, Scenario.NEVER)
            .spark(
                FINE + "spark.mesos.mesosExecutor.cores=3",
                tasks(1, "1:1", 500),
                new StageSpec(
                    "later", List.of(0), size("1:1"), null, Durations.uniform(1, 1), 9000))
            .run();
    assertThat(run.offersAt(0)).containsExactly("4:1024 0:0 too_small 5000");
    assertThat(run.offersAt(100)).containsExactly("5:1024 5:484 launched 1000");
    assertThat(run.launches("executor")).containsExactly("100 A b-0 3:484");
    assertThat(Results.show(run.queueAt(5, "root.r").used())).isEqualTo("3:484");
  }

  @Test
  void fineOffersResultInLaunchingTasks() {
    Results run = mesos.agents("4:484", "4:483", "4:484").spark(FINE, ONE_TASK).until(2000).run();
    assertThat(run.offersAt(0))
        .containsExactlyInAnyOrder(
            "4:484 3:484 launched 1000", "4:483 0:0 too_small 5000", "4:484 0:0 no_work 5000");
    assertThat(run.offersAt(0).stream().filter(offer -> offer.startsWith("4:484")).findFirst())
        .contains("4:484 3:484 launched 1000");
    assertThat(run.offersAt(2000)).containsExactly("1:0 0:0 no_work 5000");
  }

  @Test
  void fineTasksAreDealtOverTheOffers() {
    Results run =
        mesos
            .agents("9:484", "9:484")
            .spark(FINE + "spark.mesos.mesosExecutor.cores=0.5", tasks(5, "1:700", LONG_MS))
            .until(0)
            .run();
    assertThat(run.offersAt(0))
        .containsExactly("9:484 6.5:484 launched 1000", "9:484 4.5:484 launched 1000");
  }

  @Test
  void waitingTasksCountWithTheWorkloadsMemory() {
    Results run = mesos.agents("3:484").spark(FINE, tasks(5, "1:700", LONG_MS)).until(0).run();
    assertThat(run.queueAt(0, "root.r").pending().memoryMb()).isEqualTo(2800);
    assertThat(run.launches("work")).containsExactly("0 A a-0 2:0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''                                       | 10:2816       | 10:2816 10:1408 launched 5000",
        "spark.cores.max=10                       | 11:1408       | 11:1408 10:1408 launched 5000",
        "spark.cores.max=3                        | 4:1408 4:1408 | 4:1408 3:1408 launched 5000,"
            + " 4:1408 0:0 max_cores 120000",
        "spark.executor.cores=4                   | 8:2816        | 8:2816 8:2816 launched 5000",
        "spark.executor.cores=4 spark.cores.max=8 | 8:2816 8:2816 | 8:2816 4:1408 launched 5000,"
            + " 8:2816 4:1408 launched 5000",
        "spark.executor.cores=3 spark.cores.max=4 | 4:1408 4:1408 | 4:1408 3:1408 launched 5000,"
            + " 4:1408 0:0 max_cores 120000",
        "spark.executor.memory=8g                 | 4:9011        | 4:9011 4:9011 launched 5000",
        "spark.executor.memory=8589934592         | 4:9011        | 4:9011 4:9011 launched 5000",
        "spark.executor.memory=8g                 | 4:9010        | 4:9010 0:0 too_small 5000",
        "spark.mesos.constraints=label:           | 4:1408        | 4:1408 0:0 constraint 120000",
        "spark.mesos.constraints=label:a spark.mesos.rejectOfferDuration=1m | 4:1408 | 4:1408 0:0"
            + " constraint 60000"
      })
  void coarseExecutors(String conf, String agents, String expected) {
    assertThat(
            String.join(
                ", ",
                mesos
                    .agents(agents.split(" ", -1))
                    .spark(conf, ONE_TASK)
                    .until(0)
                    .run()
                    .offersAt(0)))
        .isEqualTo(expected);
  }

  @Test
  void coarseExecutorsTakeGpusUpToTheMaximum() {
    Results run =
        mesos
            .agents("4:1408:2", "4:1408:2")
            .spark("spark.mesos.gpus.max=3", ONE_TASK)
            .until(0)
            .run();
    assertThat(run.named("executor").map(executor -> executor.size().get(2)))
        .containsExactly(2000L, 1000L);
  }

  @Test
  void extraCoresRunTasksButAreNotChargedAndAFreedCoreIsRefilledAtOnce() {
    Results run =
        mesos.agents("1:1408").spark("spark.mesos.extra.cores=1", tasks(3, "1:1", 300)).run();
    // The first two share the agent's one real core, and so take twice as long.
    assertThat(run.launches("work")).containsExactly("0 A a-0 0:0", "0 A a-0 0:0", "600 A a-0 0:0");
    assertThat(run.launches("executor")).containsExactly("0 A a-0 1:1408");
  }

  @Test
  void tasksInsideAnExecutorHaveRowsButAreNoAllocations() {
    // The first executor is lost with two tasks in it, and a second one runs all five.
    Results run =
        mesos
            .agents(1, "2:1408", "", 0, 500)
            .agents(1, "2:1408", "", 2000, Scenario.NEVER)
            .spark("", tasks(5, "1:1", 1000))
            .run();
    assertThat(run.named("work")).hasSize(7);
    assertThat(run.end().containers()).isEqualTo(2);
    assertThat(run.end().peakAllocationsPerSecond()).isEqualTo(1);
    assertThat(run.apps.get(0).usage().containers()).isEqualTo(2);
    assertThat(run.apps.get(0).usage().lost()).isEqualTo(1);
  }

  @Test
  void theTargetLimitsExecutors() {
    assertThat(new MesosRun().agents("4:1408").spark(DYNAMIC, ONE_TASK).until(0).run().offersAt(0))
        .containsExactly("4:1408 0:0 executor_target 5000");
    assertThat(
            mesos
                .agents("4:1408")
                .spark(DYNAMIC + "spark.dynamicAllocation.minExecutors=2", ONE_TASK)
                .until(0)
                .run()
                .offersAt(0))
        .containsExactly("4:1408 1:1408 launched 5000");
  }

  @Test
  void aHigherTargetWaitsForTheFilterToEnd() {
    Results run =
        mesos.agents("99:99999").spark(DYNAMIC, tasks(10, "1:1", LONG_MS)).until(9000).run();
    assertThat(run.launches("executor")).hasSize(10).containsOnly("5000 A a-0 1:1408");
  }

  @Test
  void theTargetDoublesItsStep() {
    // A new agent has no filter, so each shows the target of its moment: 1, 3, 7, 10.
    LongStream.of(1000, 2000, 3000, 4000)
        .forEach(joinMs -> mesos.agents(1, "99:99999", "", joinMs, Scenario.NEVER));
    Results run = mesos.spark(DYNAMIC, tasks(10, "1:1", LONG_MS)).until(4000).run();
    assertThat(run.samples)
        .extracting(sample -> sample.queues().get(0).used().vcores() / 1000)
        .containsExactly(0L, 1L, 3L, 7L, 10L);
  }

  @Test
  void anIdleExecutorEndsAtATickAndCausesOneRevive() {
    Results run =
        mesos
            .agents("2:2816")
            .spark(
                DYNAMIC + "spark.executor.instances=2",
                new StageSpec("work", List.of(), size("1:1"), null, Durations.of(250, 62_000), 0))
            .run();
    assertThat(run.named("executor").map(Container::finishedMs)).containsExactly(60_300L, 62_000L);
    assertThat(run.offers).extracting(OfferResult::timeMs).containsExactly(0L, 60_300L);
  }

  @Test
  void aLostExecutorIsReplacedAtOnce() {
    Results run =
        mesos
            .agents(1, "4:1408", "", 0, 2500)
            .agents(1, "4:1408", "", 1, Scenario.NEVER)
            .spark("spark.cores.max=4", tasks(1, "1:1", 4000))
            .run();
    assertThat(run.launches("executor")).containsExactly("0 A a-0 4:1408", "2500 A b-0 4:1408");
    assertThat(run.apps.get(0).finishMs()).isEqualTo(6500);
  }
}
