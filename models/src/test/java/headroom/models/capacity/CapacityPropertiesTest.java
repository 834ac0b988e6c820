package headroom.models.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.waits.BoundLimit;
import headroom.engine.waits.Cause;
import headroom.models.capacity.config.Site;
import headroom.models.capacity.config.Site.Story;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What holds for every scenario. {@code -Dseeds=N} tries more of them. */
class CapacityPropertiesTest {
  private static final int SEEDS = Integer.getInteger("seeds", 60);

  @Test
  void skippingHeartbeatsChangesNoResult() {
    Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
    boolean reserved = false;
    for (int seed = 0; seed < SEEDS; seed++) {
      Site site = RandomSite.of(seed);
      Story fast = site.run(3600);
      assertThat(rows(fast))
          .as("seed %d", seed)
          .containsExactlyElementsOf(rows(site.run(3600, /* everyHeartbeat= */ true)));
      fast.containers.forEach(container -> outcomes.add(container.outcome()));
      reserved |=
          fast.samples.stream().anyMatch(sample -> !sample.partitions().get(0).reserved().isZero());
    }
    assertThat(outcomes).contains(Outcome.PREEMPTED, Outcome.LOST, Outcome.KILLED);
    assertThat(reserved).isTrue();
  }

  @Test
  void explainingWaitsChangesNoDecision() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Site site = RandomSite.of(seed);
      Story explained = site.run(3600);
      Story plain = site.runWithoutCauses(3600);

      assertThat(plain.samples).as("seed %d", seed).isEqualTo(explained.samples);
      assertThat(plain.containers.stream().map(Container::allocatedMs).toList())
          .as("seed %d", seed)
          .isEqualTo(explained.containers.stream().map(Container::allocatedMs).toList());
    }
  }

  @Test
  void causesAddUpToTheTimeWithAnUnmetRequest() {
    Set<Cause> causes = EnumSet.noneOf(Cause.class);
    for (int seed = 0; seed < SEEDS; seed++) {
      var watch = new UnmetWatch();
      Story story = RandomSite.of(seed).run(3600, watch);
      Map<String, Long> chargedMs = new HashMap<>();
      story.apps.forEach((id, app) -> chargedMs.put(id, app.unmetMs()));
      assertThat(chargedMs).as("seed %d", seed).isEqualTo(watch.unmetMs);
      assertThat(story.limits.stream().mapToLong(BoundLimit::unmetMs).sum())
          .as("seed %d", seed)
          .isEqualTo(watch.unmetMs.values().stream().mapToLong(Long::longValue).sum());
      story.limits.forEach(limit -> causes.add(limit.reason().cause()));
    }
    assertThat(causes)
        .contains(
            Cause.PARALLEL_APPS,
            Cause.AM_LIMIT,
            Cause.USER_AM_LIMIT,
            Cause.CLUSTER_FULL,
            Cause.FRAGMENTATION,
            Cause.QUEUE_MAX,
            Cause.USER_LIMIT,
            Cause.BEHIND,
            Cause.PACE);
  }

  private static List<String> rows(Story story) {
    return Stream.of(
            story.containers.stream().map(CapacityPropertiesTest::row),
            story.apps.values().stream()
                .map(
                    app ->
                        List.of(
                            app.id(), app.state(), app.amStartMs(), app.finishMs(), app.charges())),
            story.samples.stream(),
            story.limits.stream())
        .flatMap(Function.identity())
        .map(String::valueOf)
        .toList();
  }

  private static List<Object> row(Container held) {
    return List.of(
        held.number(),
        held.app().number(),
        held.request().kind(),
        held.node().name(),
        held.size(),
        held.allocatedMs(),
        held.startedMs(),
        held.finishedMs(),
        held.outcome());
  }
}
