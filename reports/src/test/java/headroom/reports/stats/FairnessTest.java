package headroom.reports.stats;

import static headroom.reports.MadeUpRun.NONE;
import static headroom.reports.MadeUpRun.gib;
import static headroom.reports.MadeUpRun.queue;
import static headroom.reports.MadeUpRun.sampleOf;
import static headroom.reports.MadeUpRun.user;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.resources.Resources;
import headroom.engine.results.QueueSample;
import headroom.engine.results.Sample;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class FairnessTest {
  private static final int[] MEMORY = {Resources.MEMORY};
  private static final int[] BOTH = {Resources.MEMORY, Resources.VCORES};
  private static final Resources PLENTY = gib(500, 0);
  private static final Offset<Double> EXACTLY = Offset.offset(1e-9);

  @Test
  void oneOfFourHavingEverythingGivesAQuarter() {
    assertThat(amongQueues(hungry(1, 100), hungry(1, 0), hungry(1, 0), hungry(1, 0)))
        .isCloseTo(0.25, EXACTLY);
  }

  @Test
  void useInProportionToWeightIsFair() {
    assertThat(amongQueues(hungry(3, 75), hungry(1, 25))).isCloseTo(1, EXACTLY);
  }

  @Test
  void equalUseUnderUnequalWeightsIsNot() {
    // They get 50/75 and 50/25 of their due: (2/3 + 2)² / (2 × (4/9 + 4)) = 0.8.
    assertThat(amongQueues(hungry(3, 50), hungry(1, 50))).isCloseTo(0.8, EXACTLY);
  }

  @Test
  void neitherAnIdleNorASatisfiedQueueIsWronged() {
    assertThat(amongQueues(queue("idle", 5), satisfied(5, 10), hungry(1, 90)))
        .isCloseTo(1, EXACTLY);
  }

  @Test
  void whatASatisfiedQueueLeavesIsSharedByWeight() {
    // The 90 GiB that are left are due 60 to 30.
    assertThat(amongQueues(satisfied(1, 10), hungry(2, 60), hungry(1, 30))).isCloseTo(1, EXACTLY);
    // The other way round they get 1, 1/2 and 2 times their due: 3.5² / (3 × 5.25).
    assertThat(amongQueues(satisfied(1, 10), hungry(2, 30), hungry(1, 60)))
        .isCloseTo(7.0 / 9, EXACTLY);
  }

  @Test
  void aQueueOfWeightZeroIsDueOnlyWhatTheOthersLeave() {
    assertThat(amongQueues(hungry(1, 100), hungry(0, 0))).isCloseTo(1, EXACTLY);
    assertThat(amongQueues(satisfied(1, 40), hungry(0, 0))).isCloseTo(0.5, EXACTLY);
  }

  @Test
  void usersShareWhatTheirQueueIsDue() {
    QueueSample shared =
        queue("shared", 1, user("ana", gib(50, 0), PLENTY), user("bo", NONE, PLENTY));
    Fairness fairness = Fairness.of(sampleOf(0, shared, hungry(1, 50)), MEMORY);
    assertThat(fairness.queues()).isCloseTo(1, EXACTLY);
    // ana has twice her 25 GiB, bo nothing, and the third user his 50: 3² / (3 × 5).
    assertThat(fairness.users()).isCloseTo(0.6, EXACTLY);
  }

  @Test
  void onlyTheResourcesThatTheSchedulerConsidersCount() {
    Sample sample =
        sampleOf(
            0,
            queue("memory", 1, user("ana", gib(80, 20), gib(400, 100))),
            queue("cpu", 1, user("bo", gib(20, 80), gib(100, 400))));
    // Their dominant shares are equal. By memory alone they get 1.6 and 0.4 times their due.
    assertThat(Fairness.of(sample, BOTH).queues()).isCloseTo(1, EXACTLY);
    assertThat(Fairness.of(sample, MEMORY).queues()).isCloseTo(4 / 5.44, EXACTLY);
  }

  @Test
  void anIdleClusterIsFair() {
    assertThat(Fairness.of(sampleOf(0, queue("idle", 1)), BOTH)).isEqualTo(new Fairness(1, 1));
  }

  private static QueueSample hungry(double weight, long usedGib) {
    return queue("hungry", weight, user("cy", gib(usedGib, 0), PLENTY));
  }

  private static QueueSample satisfied(double weight, long usedGib) {
    return queue("satisfied", weight, user("di", gib(usedGib, 0), NONE));
  }

  private static double amongQueues(QueueSample... queues) {
    return Fairness.of(sampleOf(0, queues), MEMORY).queues();
  }
}
