package headroom.models.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Container;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.models.capacity.config.Site;
import headroom.models.capacity.config.Site.Story;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What masters do, and when. The first node heartbeats at whole seconds, the second at 618 ms. */
class ProtocolTest {
  private static final Size SMALL = Size.of(1024, 1);

  private final Site site = new Site("root.queues=q\nroot.q.capacity=100");

  @Test
  void aTaskStartsAtTheMastersHeartbeatAfterItsAllocation() {
    Story story = run(site.nodes(1), 0, stage("map", 0, 30_000));
    // The master asks at 1 s, just ahead of the node's heartbeat, and is told at 2 s.
    assertThat(history(story))
        .containsExactly("AM 0 0 32000 finished", "map 1000 2000 32000 finished");
    assertThat(story.result("job").idealRuntimeMs()).isEqualTo(32_000);
  }

  @Test
  void aMasterStaysUntilItsFirstHeartbeatAfterItsMinimumDuration() {
    Story story = run(site.nodes(1), 45_500, stage("map", 0, 1000));
    assertThat(story.result("job").finishMs()).isEqualTo(46_000);
    assertThat(story.result("job").idealRuntimeMs()).isEqualTo(46_000);
  }

  @Test
  void aDelayCountsFromTheStartOrFromTheLastPrerequisite() {
    Story story = run(site.nodes(1), 0, stage("map", 2500, 10_200), stage("reduce", 5000, 1000, 0));
    // Ready at 2.5 s and asked for at 3 s; then ready at 14.2 s + 5 s and asked for at 20 s.
    assertThat(history(story))
        .containsExactly(
            "AM 0 0 22000 finished",
            "map 3000 4000 14200 finished",
            "reduce 20000 21000 22000 finished");
  }

  @Test
  void plannedPausesAreNoStall() {
    Story story = run(site.nodes(1), 3_000_000, stage("late", 1_500_000, 1000));
    assertThat(story.result("job").state()).isEqualTo(AppState.FINISHED);
    assertThat(story.result("job").finishMs()).isEqualTo(3_000_000);
  }

  @Test
  void aNewAttemptKeepsFinishedTasksAndRepeatsTheRest() {
    Story story =
        run(firstNodeLeavesAt20s(), 0, stage("map", 0, 5000), stage("reduce", 0, 30_000, 0));
    assertThat(history(story))
        .containsExactly(
            "AM 0 0 20000 lost",
            "map 1000 2000 7000 finished",
            "reduce 7000 8000 20000 lost",
            "AM 20618 20618 52618 finished",
            "reduce 21618 22618 52618 finished");
    assertThat(story.result("job").amStartMs()).isZero();
  }

  @Test
  void withOneAttemptALostMasterFailsTheApplication() {
    Story story =
        run(
            firstNodeLeavesAt20s().set("yarn.resourcemanager.am.max-attempts=1"),
            0,
            stage("map", 0, 60_000));
    assertThat(story.result("job").state()).isEqualTo(AppState.FAILED);
    assertThat(story.result("job").finishMs()).isEqualTo(20_000);
  }

  @Test
  void anInvalidRequestFailsTheApplicationWhenItIsMade() {
    var huge = new StageSpec("huge", List.of(0), Size.of(65_536, 1), null, Durations.of(1000), 0);
    Story story = run(site.nodes(1), 0, stage("map", 0, 5000), huge);
    assertThat(history(story)).containsExactly("AM 0 0 7000 killed", "map 1000 2000 7000 finished");
    assertThat(story.result("job").diagnostics()).startsWith("stage 'huge'");
  }

  private Site firstNodeLeavesAt20s() {
    return site.nodes(1, "", 20_000).nodes(1, "", Scenario.NEVER);
  }

  private static Story run(Site site, long minDurationMs, StageSpec... stages) {
    return site.submit(
            Site.app("job", 0, "q", "ana", new MasterSpec(SMALL, null, minDurationMs), stages))
        .run(7200);
  }

  private static StageSpec stage(String name, long delayMs, long durationMs, Integer... after) {
    return new StageSpec(name, List.of(after), SMALL, null, Durations.of(durationMs), delayMs);
  }

  /** Returns when each container was allocated, started and finished. */
  private static List<String> history(Story story) {
    return story.containers.stream()
        .sorted(Comparator.comparingLong(Container::number))
        .map(
            held ->
                "%s %d %d %d %s"
                    .formatted(
                        held.request().name(),
                        held.allocatedMs(),
                        held.startedMs(),
                        held.finishedMs(),
                        held.outcome().label()))
        .toList();
  }
}
