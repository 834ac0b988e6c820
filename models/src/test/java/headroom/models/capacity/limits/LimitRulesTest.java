package headroom.models.capacity.limits;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.results.QueueLimits;
import headroom.engine.results.QueueSample;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.models.capacity.config.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures of Hadoop's own tests of limits: 10% of 100 nodes of 16 GiB, and nothing in use. */
@ParameterizedClass
@CsvSource({
  "hadoop-2.7, default",
  "hadoop-2.7, dominant",
  "hadoop-3.5, default",
  "hadoop-3.5, dominant"
})
class LimitRulesTest {
  private static final long GIB = 1024;
  private static final Size NODE = Size.of(16 * GIB, 16);

  private final Site site =
      new Site(
          """
          root.queues=a,b
          root.a.capacity=10
          root.b.capacity=90
          root.a.minimum-user-limit-percent=50
          root.a.user-limit-factor=5
          """);
  private final boolean old;

  LimitRulesTest(String rules, String calculator) {
    site.option("limit-rules", rules).option("calculator", calculator);
    old = rules.equals("hadoop-2.7");
  }

  @Test
  void oneUsersMastersMayTakeHalfOfTheAmLimit() {
    QueueLimits limits = limits(100, 1);
    assertThat(limits.guarantee().memoryMb()).isEqualTo(160 * GIB);
    assertThat(limits.amLimitMb()).isEqualTo(160 * GIB);
    assertThat(limits.userAmLimitMb()).isEqualTo(80 * GIB);
  }

  @Test
  void limitsGrowWhenNodesJoin() {
    site.nodes(100, NODE, "", 0, Scenario.NEVER).nodes(20, NODE, "", 5000, Scenario.NEVER);
    QueueSample queue =
        site.submit(Site.app("keeps-it-going", 0, "b", "bo", 1, 1, 60))
            .run(10)
            .samples
            .get(1)
            .queues()
            .get(0);
    assertThat(queue.state().guarantee().memoryMb()).isEqualTo(192 * GIB);
    assertThat(queue.state().amLimitMb()).isEqualTo(192 * GIB);
    assertThat(queue.state().userAmLimitMb()).isEqualTo(96 * GIB);
  }

  @Test
  void theAmPercentScalesBothAmLimits() {
    site.set("root.a.maximum-am-resource-percent=0.5");
    QueueLimits limits = limits(100, 1);
    assertThat(limits.amLimitMb()).isEqualTo(800 * GIB);
    assertThat(limits.userAmLimitMb()).isEqualTo(400 * GIB);
  }

  @Test
  void aQueueGetsItsShareOfTheApplications() {
    QueueLimits limits = limits(100, 1);
    assertThat(limits.maxApps()).isEqualTo(1000);
    assertThat(limits.maxAppsPerUser()).isEqualTo(old ? 2500 : 1000);
  }

  @Test
  void aQueueMaySetItsOwnLimitOnApplications() {
    site.set("root.a.maximum-applications=9999");
    QueueLimits limits = limits(100, 1);
    assertThat(limits.maxApps()).isEqualTo(9999);
    assertThat(limits.maxAppsPerUser()).isEqualTo(old ? 24_997 : 9999);
  }

  @Test
  void oneUsersHeadroomDependsOnTheRules() {
    assertThat(limits(100, 1).headroomMb()).isEqualTo((old ? 160 : 80) * GIB);
  }

  @Test
  void twoUsersHaveHalfOfTheGuaranteeEach() {
    assertThat(limits(100, 2).headroomMb()).isEqualTo(80 * GIB);
  }

  @Test
  void headroomIsLessOnFewerNodes() {
    assertThat(limits(90, 2).headroomMb()).isEqualTo(72 * GIB);
  }

  private QueueLimits limits(int nodes, int activeUsers) {
    return site.nodes(nodes, NODE, "", 0, Scenario.NEVER).limits(activeUsers).get(0);
  }
}
