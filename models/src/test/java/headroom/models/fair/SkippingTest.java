package headroom.models.fair;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.spec.Durations;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Sleeping nodes and skipped updates change no result. */
class SkippingTest {
  private static final String FAIR = "yarn.scheduler.fair.";
  private static final String GPU = "yarn.io/gpu";

  private SplittableRandom random = new SplittableRandom(0);

  @Test
  void randomScenariosGiveTheSameResultsWithEveryHeartbeat() {
    for (int seed = 0; seed < Integer.getInteger("seeds", 60); seed++) {
      random = new SplittableRandom(seed);
      Story story = randomStory();
      assertThat(rows(story.run()))
          .as("seed %d", seed)
          .isEqualTo(rows(story.run(/* everyHeartbeat= */ true)));
    }
  }

  @Test
  void aJoinThatRaisesAMaximumWakesANodeThatIsDueAtOnce() {
    Story story =
        Story.fair("<queue name='a'><maxResources>50%</maxResources></queue>")
            .nodes(1, 8, 100)
            .nodes(1, size(8, 100, 0), 20_000, 900_000)
            .submit("ana", 0, "a", Story.tasks(8, 1, 1, 100));
    assertThat(story.run().allocations()).contains("20000 ana tasks1");
  }

  private static List<String> rows(Story.Result run) {
    return Stream.of(
            run.allocations().stream(),
            run.containers.stream()
                .map(held -> held.node().name() + " " + held.finishedMs() + " " + held.outcome()),
            run.apps.values().stream()
                .map(app -> app.id() + " " + app.finishMs() + " " + app.charges()),
            run.samples.stream(),
            run.limits.stream())
        .flatMap(Function.identity())
        .map(String::valueOf)
        .toList();
  }

  private Story randomStory() {
    Story story =
        Story.fair(
            queue("a", "")
                + queue("p", queue("b", "") + queue("c", ""))
                + element("defaultQueueSchedulingPolicy", "drf")
                + element("userMaxAppsDefault", 2, 4)
                + element("defaultMinSharePreemptionTimeout", 0, 7)
                + element("defaultFairSharePreemptionTimeout", 1, 12)
                + element("defaultFairSharePreemptionThreshold", 0.9));
    boolean gpus = random.nextInt(4) == 0;
    story
        .set("yarn.resource-types", gpus ? GPU : "")
        .set("pacing", pick("heartbeat", "heartbeat", "continuous"))
        .set(FAIR + "preemption", pick(true, false))
        .set(FAIR + "waitTimeBeforeKill", pick(0, 300, 4000))
        .set(FAIR + "assignmultiple", pick(true, false))
        .set(FAIR + "sizebasedweight", pick(true, false, false))
        .set(FAIR + "reservable-nodes", pick(0.05, 0.5))
        .set(FAIR + "update-interval-ms", pick(500, 1700));
    story
        .nodes(random.nextInt(2, 5), 8, pick(4, 16))
        .nodes(1, 4, 16)
        .nodes(2, size(16, 8, gpus ? 2 : 0), timeMs(0, 40), timeMs(40, 200));
    long submitMs = 0;
    for (int app = 0; app < 16; app++) {
      submitMs += random.nextInt(3) == 0 ? 0 : random.nextInt(15_000);
      story.submit(
          pick("ana", "bo", "cy") + "-" + app,
          submitMs,
          pick("a", "p.b", "p.c", "p.new"),
          pick(1, 2),
          List.of(
              stage(List.of(), false), stage(random.nextBoolean() ? List.of(0) : List.of(), gpus)));
    }
    return story;
  }

  /** Whole seconds coincide with the first node's heartbeat and with the update. */
  private long timeMs(int fromSecond, int toSecond) {
    return random.nextInt(fromSecond, toSecond) * 1000L + pick(0, random.nextInt(1000));
  }

  private StageSpec stage(List<Integer> after, boolean gpus) {
    return new StageSpec(
        "s",
        after,
        size(pick(1, 2, 3, 6), pick(1, 1, 3), gpus ? pick(0, 0, 1) : 0),
        null,
        Durations.of(random.longs(random.nextInt(1, 12), 1, 40_000).toArray()),
        0);
  }

  private static Size size(int gib, int vcores, long gpus) {
    return new Size(gib * 1024L, vcores * 1000L, gpus == 0 ? Map.of() : Map.of(GPU, gpus * 1000));
  }

  private String queue(String name, String children) {
    String ofLeaf = element("maxAMShare", 0.1, 0.3, -1) + element("schedulingPolicy", "fifo");
    return "<queue name='"
        + name
        + "'>"
        + element("weight", 0, 0.5, 3)
        + element("minResources", "8192 mb, 4 vcores", "memory-mb=4096")
        + element("maxResources", "60%", "memory-mb=16384")
        + element("maxRunningApps", 2, 5)
        + (children.isEmpty() ? ofLeaf : children)
        + "</queue>";
  }

  /** Returns an element with one of some values, or nothing. */
  private String element(String name, Object... values) {
    return random.nextBoolean() ? "" : "<" + name + ">" + pick(values) + "</" + name + ">";
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }
}
