package headroom.models.fair;

import static headroom.models.fair.Story.fair;
import static headroom.models.fair.Story.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Container;
import headroom.engine.resources.Resources;
import headroom.engine.results.QueueLimits;
import headroom.engine.results.QueueState;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FairModelTest {
  private static final String FAIR = "yarn.scheduler.fair.";

  @Test
  void aRequestIsUnseenUntilTheNextUpdate() {
    // Asks come before the heartbeat of their millisecond, but the update comes after it.
    var run = fair("").nodes(1, 8, 8).submit("a", 0, "q", tasks(2, 1, 1, 5)).run();
    assertThat(run.allocations()).containsExactly("1000 a AM", "3000 a tasks1", "4000 a tasks1");
  }

  @Test
  void aHeartbeatGoesOnUntilMoreThanHalfOfWhatWasFreeIsGone() {
    // 16 GiB are free: five tasks of 2 GiB pass 8. Then 6 are free, and two pass 3.
    var run =
        fair("")
            .set(FAIR + "assignmultiple", true)
            .nodes(1, 17, 32)
            .submit("a", 0, "q", tasks(8, 2, 1, 60))
            .run();
    assertThat(run.containers)
        .extracting(Container::allocatedMs)
        .containsExactly(1000L, 3000L, 3000L, 3000L, 3000L, 3000L, 4000L, 4000L, 5000L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <weight>3</weight>                               | 30 | 10
          <minResources>32768 mb, 1 vcores</minResources>  | 32 | 8
          <maxResources>25%</maxResources>                 | 10 | 30
          <weight>0</weight><maxAMShare>-1</maxAMShare>    | 1  | 39
          """)
  void twoBusyQueuesSplitTheCluster(String settingsOfA, int gibOfA, int gibOfB) {
    var run =
        fair("<queue name='a'>" + settingsOfA + "</queue><queue name='b'/>")
            .nodes(4, 10, 20)
            .submit("a", 0, "a", tasks(50, 1, 1, 100))
            .submit("b", 0, "b", tasks(50, 1, 1, 100))
            .run();
    assertThat(List.of(run.usedGib("root.a", 60), run.usedGib("root.b", 60)))
        .containsExactly((long) gibOfA, (long) gibOfB);
  }

  @Test
  void drfEvensOutDominantShares() {
    // Beside their masters, a holds 6 x 4 GiB and b 6 x 4 vcores: 25 of 32 each.
    var run =
        fair("<defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy>")
            .nodes(1, 32, 32)
            .submit("a", 0, "a", tasks(20, 4, 1, 100))
            .submit("b", 0, "b", tasks(20, 1, 4, 100))
            .run();
    assertThat(run.queue("root.a", 60).used()).isEqualTo(Resources.of(25 * 1024, 7));
    assertThat(run.queue("root.b", 60).used()).isEqualTo(Resources.of(7 * 1024, 25));
  }

  @Test
  void aFifoQueueServesTheEarliestFirst() {
    var run =
        fair("<queue name='q'><schedulingPolicy>fifo</schedulingPolicy></queue>")
            .nodes(1, 8, 8)
            .submit("a", 0, "q", tasks(2, 1, 1, 60))
            .submit("b", 0, "q", tasks(1, 2, 1, 60))
            .run();
    assertThat(run.allocations())
        .containsExactly(
            "1000 a AM", "2000 b AM", "3000 a tasks1", "4000 a tasks1", "5000 b tasks2");
  }

  @Test
  void onlyAStarvedApplicationReservesANode() {
    // Alone, a is below its share of 8 GiB with 7. Beside b it holds 5 of a share of 4.
    var alone = fair("").nodes(1, 8, 8).submit("a", 0, "a", tasks(9, 2, 1, 100)).run();
    assertThat(alone.queue("root.a", 30).reserved().memoryMb()).isEqualTo(2048);
    var beside =
        fair("")
            .nodes(1, 8, 8)
            .submit("b", 0, "b", tasks(1, 1, 1, 100))
            .submit("a", 0, "a", tasks(9, 2, 1, 100))
            .run();
    assertThat(beside.queue("root.a", 30).reserved().memoryMb()).isZero();
  }

  @Test
  void roundsToTheIncrementAndFailsARequestAboveTheQueuesLargestContainer() {
    var run =
        fair("<queue name='q'><maxContainerAllocation>4096 mb, 2"
                + " vcores</maxContainerAllocation></queue>")
            .set("yarn.scheduler.increment-allocation-mb", 1536)
            .nodes(1, 16, 8)
            .submit("a", 0, "q", tasks(1, 2, 1, 5))
            .submit("b", 20, "q", tasks(1, 5, 1, 5))
            .run();
    assertThat(run.containers)
        .extracting(held -> held.size().memoryMb())
        .containsExactly(1536L, 3072L, 1536L);
    assertThat(run.app("b").state()).isEqualTo(AppState.FAILED);
    assertThat(run.app("b").diagnostics()).contains("5,120 MiB", "4,096 MiB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <weight>1</weight>                               | 8
          <allowPreemptionFrom>false</allowPreemptionFrom> | 0
          """)
  void aQueueBelowItsShareTakesItBackAfterTheTimeouts(String settingsOfA, long gibOfB) {
    var run =
        fair("<queue name='a'>"
                + settingsOfA
                + "</queue><defaultFairSharePreemptionTimeout>10</defaultFairSharePreemptionTimeout>"
                + "<defaultFairSharePreemptionThreshold>1</defaultFairSharePreemptionThreshold>")
            .set(FAIR + "preemption", true)
            .nodes(2, 8, 16)
            .submit("a", 0, "a", tasks(15, 1, 1, 300))
            .submit("b", 30, "b", tasks(15, 1, 1, 300))
            .run();
    // It starves from 30 s; victims are chosen at 40 s and killed at 55 s.
    assertThat(run.usedGib("root.b", 50)).isZero();
    assertThat(run.usedGib("root.b", 150)).isEqualTo(gibOfB);
    assertThat(run.app("a").usage().preempted()).isEqualTo(gibOfB);
  }

  @Test
  void limitsAreThoseOfAQueueThatRunsAlone() {
    var limits =
        fair("<queue"
                + " name='a'><weight>3</weight><maxRunningApps>5</maxRunningApps><maxAMShare>0.25</maxAMShare></queue><queue"
                + " name='b'><maxResources>10%</maxResources></queue><userMaxAppsDefault>2</userMaxAppsDefault>")
            .nodes(10, 10, 10)
            .limits();
    assertThat(limits.get(0))
        .isEqualTo(
            new QueueLimits(
                "root.a",
                Resources.of(92_160, 90),
                Resources.of(102_400, 100),
                25_600,
                QueueState.BLANK,
                5,
                2,
                QueueState.BLANK,
                102_400));
    assertThat(limits.get(1).amLimitMb()).isEqualTo(5120);
  }
}
