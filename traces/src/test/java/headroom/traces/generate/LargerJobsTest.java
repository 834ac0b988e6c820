package headroom.traces.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.conf.ConfKey;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.engine.spec.Workload;
import headroom.traces.scenario.ScenarioFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargerJobsTest {
  private static final Location HERE = Location.of("test");
  private static final Scenario YARN =
      ScenarioFile.parse(
              "{scheduler: fifo, nodes: [{name: n, count: 1, memory: 8GiB, vcores: 8}]}",
              "s",
              Path.of(""))
          .resolve(List.of(), new Warnings())
          .scenario();

  @ParameterizedTest
  @CsvSource({
    "tasks, 2.5, 25x1000 10x1000 2x1250",
    "tez, 2.5, 25x1000 10x1000 2x1250",
    "mapreduce, 2.5, 25x1000 4x2500 1x2500",
    // The third stage begins another job, and reads the input again.
    "spark, 2.5, 25x1000 4x2500 2x1250",
    "tasks, 1.1, 11x1000 4x1100 1x1100",
    "tasks, 0.5, 5x1000 2x1000 1x500"
  })
  void tasksGetMoreOrLongerAsTheFrameworkDecides(String framework, double factor, String expected) {
    AppSpec app =
        app(
                stage("read", Durations.uniform(10, 1000)),
                stage("shuffle", Durations.uniform(4, 1000), 0),
                stage("next", Durations.uniform(1, 1000), 1)
                    .withSpark(new SparkStage(1, "default", null, 0, false)))
            .withFramework(framework, Map.of());

    assertThat(grown(app, factor).stages())
        .extracting(stage -> stage.durations().count() + "x" + stage.durations().ms(0))
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void unevenTasksKeepTheirSpreadAndTheDeadlineStays() {
    AppSpec app =
        app(stage("s", Durations.of(100, 200, 9000)))
            .withDeadline(5L)
            .withRecorded(new Recorded(0, 9000));

    assertThat(grown(app, 2).stages().get(0).durations())
        .isEqualTo(Durations.of(100, 100, 200, 200, 9000, 9000));
    AppSpec grown = grown(app, 1.5);
    assertThat(grown.stages().get(0).durations().totalMs()).isBetween(13_948L, 13_952L);
    assertThat(grown.deadlineMs()).isEqualTo(5);
    assertThat(grown.recorded()).isNull();
    assertThat(ImportMark.hasRecordedDurations(grown)).isTrue();
  }

  @Test
  void recordedExecutorsRunLongerAndACacheNeedsMore() {
    StageSpec executors = stage("s", Durations.uniform(3, 1000));
    AppSpec recorded =
        ImportMark.RECORDED_EXECUTORS.set(
            app(executors.withTimes(executors.durations(), 50)), true);
    AppSpec cached =
        app(executors).withFramework("spark", Map.of(ConfKey.CACHE_NEEDS.property(), "2g"));

    assertThat(grown(recorded, 2).stages())
        .containsExactly(executors.withTimes(Durations.uniform(3, 2000), 100));
    assertThat(grown(cached, 2).conf()).containsEntry(ConfKey.CACHE_NEEDS.property(), "4096m");
  }

  @Test
  void tooManyTasksAreRefused() {
    assertThatThrownBy(() -> grown(app(stage("s", Durations.uniform(5_000_000, 1))), 1000))
        .hasMessageContaining("gives 'a' more than 10,000,000 tasks");
  }

  private static AppSpec grown(AppSpec app, double factor) {
    Settings options =
        Settings.of(List.of(new Setting("job-growth", String.valueOf(factor), HERE)));
    var factors = new GrowthFactors(GrowthKey.LARGER_JOBS, options, AppSpec::queue);
    List<AppSpec> grown = new ArrayList<>();
    LargerJobs.of(Workload.of(List.of(app)), factors, YARN).forEach(grown::add);
    return grown.get(0);
  }

  private static AppSpec app(StageSpec... stages) {
    return AppSpec.of(
        "a", 0, "q", "u", new MasterSpec(Size.of(1024, 1), null, 0), List.of(stages), HERE);
  }

  private static StageSpec stage(String name, Durations durations, Integer... after) {
    return new StageSpec(name, List.of(after), Size.of(1024, 1), null, durations, 0);
  }
}
