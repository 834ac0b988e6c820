package headroom.cli;

import static headroom.cli.ScaledCluster.dataproc;
import static headroom.cli.ScaledCluster.factors;
import static headroom.cli.ScaledCluster.managed;
import static headroom.cli.ScaledCluster.rule;
import static headroom.cli.ScaledCluster.rules;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Reading policies as users have them, and what is said about them. */
class PolicyFilesTest {
  @TempDir Path folder;
  private ScaledCluster cluster;

  @BeforeEach
  void makeCluster() {
    cluster = new ScaledCluster(folder);
  }

  private static final String DATAPROC = dataproc(4, 9, factors(1, 1, "1h"));

  private Shell run(String policy, String... overrides) throws IOException {
    cluster = new ScaledCluster(folder);
    return cluster
        .group("core", 2)
        .group("task", 0)
        .policy(policy, "groups: [core, task]")
        .submit("a", 0, 99, 400)
        .run(overrides);
  }

  static Stream<Arguments> mistakes() {
    String rules = rules(1, 4, rule("r", "IsIdle LESS_THAN 1", 1, 0));
    return Stream.of(
        Arguments.of("kind: Deployment", "policy: this is no autoscaling policy"),
        Arguments.of(
            DATAPROC.replace("scaleUpFactor", "scaleUpFactr"),
            "policy:3: 'scaleUpFactr' is not a key of 'yarnConfig'"),
        Arguments.of(
            DATAPROC.replace("scaleUpFactor: 1.0,", ""),
            "policy:3: 'yarnConfig' needs 'scaleUpFactor'"),
        Arguments.of(
            DATAPROC.replace("UpFactor: 1.0", "UpFactor: 1.5"),
            "policy:3: scaleUpFactor = '1.5' is out of range"),
        Arguments.of(
            DATAPROC.replace("1h", "2d"),
            "policy:3: gracefulDecommissionTimeout = '2d' is out of range"),
        Arguments.of(
            DATAPROC.replace("minInstances: 2", "minInstances: 1"),
            "policy:1: minInstances = '1' is out of range"),
        Arguments.of(
            DATAPROC.replace("minInstances: 2", "minInstances: 5"),
            "policy:1: workerConfig.minInstances (5) is above maxInstances (4)"),
        Arguments.of(
            DATAPROC.replace("maxInstances: 9", "maxInstances: 1000000"),
            "more than 1,000,000 nodes"),
        Arguments.of(
            rules.replace("LESS_THAN", "LESS"),
            "policy:2: ComparisonOperator = 'LESS' is not known"),
        Arguments.of(
            rules.replace("\"MinCapacity\": 1", "\"MinCapacity\": \"${var.min}\""),
            "policy:1: MinCapacity = '${var.min}' is not a number"),
        Arguments.of(
            "[{\"InstanceGroupType\": \"CORE\"}]",
            "no instance group in this list has an AutoScalingPolicy"),
        Arguments.of(
            managed(5, 4, 4, 4), "MinimumCapacityUnits (5) is above MaximumCapacityUnits (4)"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeInAPolicyIsNamedWithItsLine(String policy, String message) throws IOException {
    Shell run = run(policy);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "autoscaling.scaleUpFactr=1 | autoscaling.core.basicAlgorithm.yarnConfig.scaleUpFactor",
        "autoscaling.maxInstances=4 | could mean several values",
        "autoscaling.policy=absent.yaml | there is no file 'absent.yaml'",
        "autoscaling.groups=[core,tsk] | did you mean 'task'?",
        "autoscaling.groups=[core,core] | is named twice",
        "autoscaling=policy | set autoscaling.policy",
        "nodes.task.join=1m | its policy decides that",
        "nodes.task.spot=true | does not say when nodes are lost",
        "nodes.task.spot.lifetime=1ms | is too short",
        "nodes.task.drain=1m | needs 'leave'"
      })
  void aMistakeInAnOverrideIsRefused(String override, String message) throws IOException {
    Shell run = run(DATAPROC, override);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void theFormsThatTheVendorsToolsWriteGiveTheSameRun() throws IOException {
    run(DATAPROC).done();
    List<String> expected = cluster.history();
    run(
"""
{"id": "p", "worker_config": {"min_instances": 2, "max_instances": 4}, "secondary_worker_config": {"max_instances": 9},
 "basic_algorithm": {"cooldown_period": "120s", "yarn_config": {"scale_up_factor": 1, "scale_down_factor": 1,
  "graceful_decommission_timeout": "3600s"}}}
""")
        .done();
    assertThat(cluster.history()).isNotEmpty().isEqualTo(expected);

    run(managed(2, 6, 3, 6)).done();
    expected = cluster.history();
    run("{\"ManagedScalingPolicy\": " + managed(2, 6, 3, 6) + "}").done();
    assertThat(cluster.history()).isNotEmpty().isEqualTo(expected);
    run(managed(48, 144, 72, 144).replace("Instances", "VCPU")).done();
    assertThat(cluster.history()).isEqualTo(expected);
    run(
            managed(8, 24, 12, 24).replace("Instances", "InstanceFleetUnits"),
            "autoscaling.units=[4,4]")
        .done();
    assertThat(cluster.history()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "scaleDownFactor=0 | never shrinks the cluster, since scaleDownFactor is 0",
        "scaleDownMinWorkerFraction=1 | never shrinks the cluster, since scaleDownMinWorkerFraction is 1",
        "scaleDownFactor=0.05 | never shrinks the cluster, since scaleDownFactor times the number of workers is below 1",
        "scaleDownFactor=0.2 | never shrinks a cluster of 4 workers or fewer",
        "scaleUpMinWorkerFraction=1 | only by doubling it or more",
        "gracefulDecommissionTimeout=0s | killed at once",
        "core.minInstances=3 | the count of core is 2, which is outside its policy's bounds, so it starts with 3",
        "groups=core | never adds secondary workers"
      })
  void aRunSaysWhatThePolicyWillNeverDo(String override, String note) throws IOException {
    assertThat(run(DATAPROC, "autoscaling." + override, "until=1s").done().err()).contains(note);
  }

  @Test
  void aRuleThatCannotBeFollowedIsNamed() throws IOException {
    String policy =
        rules(
            0,
            4,
            rule("disk", "HDFSUtilization GREATER_THAN 80", 1, 0),
            rule("in", "YARNMemoryAvailablePercentage GREATER_THAN 100", -1, 0));
    assertThat(
            run(policy, "autoscaling.in.Period=60", "autoscaling.in.EvaluationPeriods=2")
                .done()
                .err())
        .contains(
            "the metric HDFSUtilization cannot be simulated",
            "is never true",
            "never grows task",
            "never shrinks task",
            "has a Period of 60, but Amazon asks for 300",
            "must hold for 10 min");
    assertThat(cluster.history()).isEmpty();
  }
}
