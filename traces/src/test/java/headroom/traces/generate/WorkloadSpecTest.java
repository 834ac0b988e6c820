package headroom.traces.generate;

import static headroom.traces.Fixtures.refusal;
import static headroom.traces.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.traces.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadSpecTest {
  private static final long HOUR_MS = 3_600_000;
  private static final String ONE_TASK = "stages: [{duration: 1m}]";
  private static final String ONE_APP = "arrivals: {bursts: [{at: 0, apps: 1}]}";

  @TempDir Path folder;

  @Test
  void theQuickstartsWorkloadIsWhatItsSpecGives() {
    WorkloadSpec spec =
        WorkloadSpec.read(Fixtures.inRepository("examples/quickstart/workload-spec.yaml"));
    spec.write(spec.seed(), folder.resolve("w.jsonl"));
    assertThat(folder.resolve("w.jsonl"))
        .hasSameTextualContentAs(Fixtures.inRepository("examples/quickstart/workload.jsonl"));
  }

  @Test
  void theRateFollowsTheDay() {
    List<AppSpec> apps =
        generate(
            1, "{name: t, arrivals: {per_hour: 1000, peak: 14h, swing: 0.5}, " + ONE_TASK + "}");
    assertThat(apps.size()).isCloseTo(24_000, withinPercentage(2));
    assertThat(between(apps, 13, 15)).isCloseTo(3000, withinPercentage(7));
    assertThat(between(apps, 1, 3)).isCloseTo(1000, withinPercentage(10));
  }

  @Test
  void hourlyWeightsShareOutTheSameTotal() {
    List<AppSpec> apps =
        generate(
            1,
            "{name: t, arrivals: {per_hour: 100, hourly: [3, 1"
                + ", 0".repeat(22)
                + "]}, "
                + ONE_TASK
                + "}");
    assertThat(between(apps, 0, 1)).isCloseTo(1800, withinPercentage(8));
    assertThat(between(apps, 1, 2)).isCloseTo(600, withinPercentage(12));
    assertThat(between(apps, 2, 24)).isZero();
  }

  @Test
  void burstsRepeatUntilTheEnd() {
    List<AppSpec> apps =
        generate(
            1,
            "{name: t, arrivals: {bursts: [{at: 2h, every: 10h, within: 1h, apps: 2}]}, "
                + ONE_TASK
                + "}");
    assertThat(apps)
        .extracting(app -> app.submitMs() / HOUR_MS)
        .containsExactly(2L, 2L, 12L, 12L, 22L, 22L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "90s|90|90",
        "{dist: uniform, min: 100s, max: 200s}|150|195",
        "{dist: normal, mean: 100s, sd: 10s}|100|116.4",
        "{dist: lognormal, median: 1m, p95: 5m}|60|300",
        "{dist: lognormal, median: 1m, p95: 5m, max: 2m}|60|120",
        "{dist: exponential, mean: 100s}|69.3|299.6",
        "{dist: pareto, min: 100s, shape: 2}|141.4|447.2",
        "{dist: choice, values: [1s, 9s], weights: [9, 1]}|1|9"
      })
  void distributionsHaveTheirMedianAndTail(String distribution, double medianS, double p95S) {
    Durations drawn =
        generate(
                1,
                "{name: t, "
                    + ONE_APP
                    + ", stages: [{tasks: 20000, duration: "
                    + distribution
                    + "}]}")
            .get(0)
            .stages()
            .get(0)
            .durations();
    double[] seconds =
        IntStream.range(0, drawn.count()).mapToDouble(task -> drawn.ms(task) / 1000.0).toArray();
    assertThat(StatUtils.percentile(seconds, 50)).isCloseTo(medianS, withinPercentage(3));
    assertThat(StatUtils.percentile(seconds, 95)).isCloseTo(p95S, withinPercentage(5));
  }

  @Test
  void stagesFormAChainUnlessToldOtherwise() {
    AppSpec app =
        generate(
                1,
                "{name: t, "
                    + ONE_APP
                    + ", stages: [{name: a, duration: 1s}, {duration: 1s}, {after: [], duration:"
                    + " 1s}, {after: [a, stage-3], duration: 1s}]}")
            .get(0);
    assertThat(app.stages())
        .extracting(StageSpec::after)
        .containsExactly(List.of(), List.of(0), List.of(), List.of(0, 2));
  }

  @Test
  void aTenantDependsOnTheSeedButNotOnTheOthers() {
    String tenant = "{name: t, users: 5, arrivals: {per_hour: 2}, " + ONE_TASK + "}";
    List<AppSpec> alone = generate(1, tenant);
    assertThat(generate(1, tenant.replace("name: t", "name: other") + ", " + tenant))
        .containsAll(alone);
    assertThat(generate(2, tenant)).doesNotContainAnyElementsOf(alone);
    assertThat(alone).extracting(AppSpec::user).containsOnly("t1", "t2", "t3", "t4", "t5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{per_huor: 1}|1s|did you mean 'per_hour'?",
        "{per_hour: 9000000}|1s|more than 100,000,000 applications",
        "{per_hour: 1, hourly: [1, 2]}|1s|24 weights",
        "{per_hour: 1}|{dist: lognorm}|did you mean 'lognormal'?",
        "{per_hour: 1}|{dist: lognormal, median: 2s, p95: 1s}|not above the median",
        "{per_hour: 1}|{dist: choice, values: [1s], weights: [1, 2]}|2 weights for 1 values"
      })
  void aMistakeNamesItsLineAndRemedy(String arrivals, String duration, String advice) {
    assertThat(
            refusal(
                () ->
                    generate(
                        1,
                        "{name: t, arrivals: "
                            + arrivals
                            + ", stages: [{duration: "
                            + duration
                            + "}]}")))
        .contains("spec.yaml:1: ", advice);
  }

  @Test
  void aPipelineRunsOnceForEachArrivalOfItsFirstTenant() {
    String tenants =
        """
        {name: ingest, arrivals: {bursts: [{at: 0h, every: 6h, apps: 1}]}, TASK},
        {name: a, arrivals: {bursts: [{at: 7h, every: 12h, apps: 2}]}, after: ingest, TASK},
        {name: b, after: a, TASK},
        {name: c, after: [a, b], deadline: 3h, TASK}""";

    assertThat(generate(1, tenants.replace("TASK", ONE_TASK)))
        .extracting(
            app -> app.id() + "@" + app.submitMs() / HOUR_MS + app.after() + app.deadlineMs())
        .hasSize(16)
        .contains(
            "a-2@7[ingest-1, ingest-2]null",
            "a-3@19[ingest-3, ingest-4]null",
            "b-2@7[a-2]null",
            "c-3@19[a-3, b-3]" + 22 * HOUR_MS);
    assertThat(refusal(() -> generate(1, "{name: t, after: t, " + ONE_TASK + "}")))
        .contains("spec.yaml:1: ", "names no tenant above this one");
  }

  private static long between(List<AppSpec> apps, int fromHour, int toHour) {
    return apps.stream()
        .filter(app -> app.submitMs() >= fromHour * HOUR_MS && app.submitMs() < toHour * HOUR_MS)
        .count();
  }

  private List<AppSpec> generate(long seed, String tenants) {
    List<AppSpec> apps = new ArrayList<>();
    WorkloadSpec.read(write(folder, "spec.yaml", "tenants: [" + tenants + "]"))
        .generate(seed, apps::add);
    return apps;
  }

  @Test
  void aSparkTenantHasTheMasterOfItsProperties() {
    String spark =
        "framework: spark, conf: {spark.submit.deployMode: cluster, spark.driver.memory: 4g}";
    String stages = "stages: [{duration: 1s, job: 2, pool: p, warm_up: 2s, caches: true}]";
    AppSpec app =
        generate(1, "{name: t, " + String.join(", ", ONE_APP, spark, stages) + "}").get(0);
    assertThat(app.master().size()).isEqualTo(Size.of(4096 + 409, 1));
    assertThat(app.stages().get(0).spark()).isEqualTo(new SparkStage(2, "p", null, 2000, true));
  }
}
