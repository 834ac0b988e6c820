package headroom.models.mesos;

import static headroom.models.mesos.MesosRun.LONG_MS;
import static headroom.models.mesos.MesosRun.size;
import static headroom.models.mesos.MesosRun.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.results.AppResult;
import headroom.engine.results.RunEnd;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainTasksTest {
  private static final String ONE_AT_A_TIME =
      "headroom.tasks.perOffer=1 headroom.tasks.refuseSeconds=0";
  private final MesosRun mesos = new MesosRun();

  @Test
  void theMainExampleOfTheDrfPaper() {
    Results run =
        mesos
            .agents("9:18432")
            .plain("a", ONE_AT_A_TIME, tasks(99, "1:4096", LONG_MS))
            .plain("b", ONE_AT_A_TIME, tasks(99, "3:1024", LONG_MS))
            .until(20_000)
            .run();
    assertThat(run.launches("work"))
        .containsExactly(
            "0 A a-0 1:4096",
            "1000 B a-0 3:1024",
            "2000 A a-0 1:4096",
            "3000 B a-0 3:1024",
            "4000 A a-0 1:4096");
    assertThat(run.samples.get(20).queues())
        .extracting(queue -> queue.state().share())
        .containsExactly(2 / 3.0, 2 / 3.0);
  }

  @ParameterizedTest
  @CsvSource({
    "asset, 225:460800, 1:4096, 3:1024, 63, 54",
    "drf, 225:460800, 1:4096, 3:1024, 75, 50",
    "asset, 30:30720, 1:3072, 1:1024, 6, 12",
    "drf, 30:30720, 1:3072, 1:1024, 5, 15"
  })
  void assetFairnessInTheDrfPaper(
      String sorter, String agent, String sizeOfA, String sizeOfB, long tasksOfA, long tasksOfB) {
    Results run =
        mesos
            .set("role_sorter", sorter)
            .agents(agent)
            .plain("a", ONE_AT_A_TIME, tasks(999, sizeOfA, LONG_MS))
            .plain("b", ONE_AT_A_TIME, tasks(999, sizeOfB, LONG_MS))
            .until(200_000)
            .run();
    assertThat(run.apps)
        .extracting(app -> app.usage().containers())
        .containsExactly(tasksOfA, tasksOfB);
  }

  @Test
  void whatATaskFreesWaitsForTheNextRound() {
    Results run = mesos.agents("1:1024").plain("r", "", tasks(2, "1:1024", 1500)).run();
    assertThat(run.launches("work")).containsExactly("0 A a-0 1:1024", "2000 A a-0 1:1024");
    assertThat(run.apps.get(0).finishMs()).isEqualTo(3500);
  }

  @Test
  void aStageThatBecomesReadyRevivesAtOnce() {
    Results run =
        mesos
            .agents("4:4096")
            .plain(
                "r",
                "",
                tasks(1, "0.5:100", 1500),
                new StageSpec(
                    "work", List.of(0), size("1:100"), null, Durations.uniform(1, 10), 250))
            .run();
    assertThat(run.launches("work")).containsExactly("0 A a-0 0.5:100", "1750 A a-0 1:100");
    assertThat(run.offers).as("it suppresses in between").hasSize(2);
    assertThat(run.apps.get(0).idealRuntimeMs()).isEqualTo(1760);
  }

  @Test
  void aTaskOnALeavingAgentStartsOver() {
    Results run =
        mesos
            .agents(1, "1:1024", "", 0, 2500)
            .agents(1, "1:1024", "", 100, Scenario.NEVER)
            .plain("r", "", tasks(1, "1:1024", 4000))
            .run();
    assertThat(run.launches("work")).containsExactly("0 A a-0 1:1024", "2500 A b-0 1:1024");
    assertThat(run.containers)
        .extracting(Container::outcome)
        .containsExactly(Outcome.LOST, Outcome.FINISHED);
  }

  @Test
  void tasksRunOnlyOnAgentsWithTheirLabel() {
    Results run =
        mesos
            .agents("4:4096")
            .agents(1, "4:4096", "ssd", 500, Scenario.NEVER)
            .plain(
                "r",
                "",
                new StageSpec("work", List.of(), size("1:100"), "ssd", Durations.uniform(1, 10), 0))
            .run();
    assertThat(run.offersAt(0)).containsExactly("4:4096 0:0 constraint 5000");
    assertThat(run.launches("work")).containsExactly("500 A b-0 1:100");
  }

  @Test
  void aLaunchDrawsOnTheNearestReservationFirst() {
    Results run =
        mesos
            .set("reservations.a.eng.mem", "1000")
            .set("reservations.a.eng/ml.mem", "1000")
            .agents("4:4000")
            .plain("root.eng.ml", "", tasks(1, "1:1500", LONG_MS))
            .until(0)
            .run();
    assertThat(run.queueAt(0, "root.eng.ml").state().setAsideMb()).isZero();
    assertThat(run.queueAt(0, "root.eng").state().setAsideMb()).isEqualTo(500);
    assertThat(run.queueAt(0, "root.eng.ml").state().headroom().memoryMb()).isEqualTo(2500);
  }

  @Test
  void headroomLeavesOutWhatOthersAreGuaranteed() {
    mesos
        .set("quotas.etl.guarantees.mem", "3000")
        .set("quotas.etl.limits.mem", "4000")
        .agents("8:10000")
        .plain("adhoc", "", tasks(1, "1:1", 1));
    assertThat(mesos.simulation(new Results(), false).limits(1))
        .extracting(
            limits ->
                "%s %d %d %d"
                    .formatted(
                        limits.queue(),
                        limits.guarantee().memoryMb(),
                        limits.maximum().memoryMb(),
                        limits.headroomMb()))
        .containsExactly("root.adhoc 0 10000 7000", "root.etl 3000 4000 4000");
  }

  @Test
  void anApplicationWithoutTasksFinishesAtOnce() {
    AppResult app =
        mesos.agents("1:1024").app(700, "default", null, "", tasks(0, "1:1", 1)).run().apps.get(0);
    assertThat(List.of(app.queue(), app.state(), app.finishMs()))
        .containsExactly("root.default", AppState.FINISHED, 700L);
  }

  @Test
  void aRunStallsAfterTenMinutesAnIntervalAndTheLongestRefusal() {
    RunEnd end =
        mesos
            .agents("1:1024")
            .plain("r", "headroom.tasks.refuseSeconds=30", tasks(1, "2:1", 1))
            .run()
            .end();
    assertThat(List.of(end.ending(), end.endMs())).containsExactly(RunEnd.Ending.STALLED, 631_000L);
  }
}
