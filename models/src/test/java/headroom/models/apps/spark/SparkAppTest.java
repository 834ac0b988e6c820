package headroom.models.apps.spark;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.cluster.Container;
import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.models.apps.ModelDriver;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkAppTest {
  private static final long LONG_MS = 3_600_000;
  private static final Map<ConfKey, Object> FIXED = Map.of();

  @ParameterizedTest
  @CsvSource({"2, 20000", "4, 16000", "5, 12000", "8, 12000"})
  void tasksStartInOrderAsSlotsBecomeFree(int cores, long runtimeMs) {
    var driver = new ModelDriver(Durations.of(4000, 4000, 4000, 4000, 12_000));
    start(driver, cores, FIXED);
    driver.give(1, SparkApp.EXECUTOR, cores);
    driver.runUntil(LONG_MS);
    assertThat(driver.nowMs()).isEqualTo(runtimeMs);
  }

  @Test
  void tasksGoToTheExecutorsInTurnAndALostOnesGoToTheOthers() {
    var driver = new ModelDriver(Durations.uniform(3, 1000));
    SparkApp app = start(driver, 2, FIXED);
    driver.lose(driver.give(2, SparkApp.EXECUTOR, 2).get(0));
    assertThat(driver.actions)
        .containsExactly(
            "0 run in 0",
            "0 run in 1",
            "0 run in 0",
            "0 kill in 0",
            "0 kill in 0",
            "0 want " + (AppConf.UNBOUNDED - 1),
            "0 run in 1");
    assertThat(app.executors()).isEqualTo(1);
    assertThat(app.unfinishedTasks()).isEqualTo(3);
  }

  @Test
  void slotsAreTheCoresAndExtraCoresOverThoseOfATask() {
    var driver = new ModelDriver(Durations.uniform(9, 1000));
    start(driver, 5, Map.of(ConfKey.TASK_CPUS, 2, ConfKey.EXTRA_CORES, 2));
    driver.give(1, SparkApp.EXECUTOR, 5);
    assertThat(driver.actions).hasSize((5 + 2) / 2);
  }

  @Test
  void theTargetRisesByDoublingStepsUpToTheNeed() {
    var driver = new ModelDriver(Durations.uniform(100, LONG_MS));
    start(driver, 4, dynamic(0, 0));
    driver.runUntil(60_000);
    assertThat(driver.actions)
        .containsExactly(
            "1000 want 1", "2000 want 3", "3000 want 7", "4000 want 15", "5000 want 25");
  }

  @Test
  void idleExecutorsGoAfterTheTimeoutDownToTheMinimum() {
    var driver = new ModelDriver(Durations.of(LONG_MS, 20_000, 20_000));
    SparkApp app = start(driver, 1, dynamic(2, 3));
    driver.give(3, SparkApp.EXECUTOR, 1);
    driver.runUntil(LONG_MS - 1);
    assertThat(driver.actions).endsWith("20000 want 0", "80000 release 1");
    assertThat(app.idleExecutors()).extracting(Container::number).containsExactly(2L);
  }

  private static Map<ConfKey, Object> dynamic(int min, int initial) {
    return Map.of(
        ConfKey.DYNAMIC, true, ConfKey.MIN_EXECUTORS, min, ConfKey.INITIAL_EXECUTORS, initial);
  }

  private static SparkApp start(ModelDriver driver, int cores, Map<ConfKey, Object> others) {
    Map<String, String> conf = new HashMap<>(Map.of("spark.executor.cores", "" + cores));
    others.forEach((key, value) -> conf.put(key.property(), value.toString()));
    AppSpec app = driver.app().withConf(conf);
    var settings = SparkSettings.read(AppConf.of(app), SchedulerBackend.MESOS, app.stages());
    return driver.start(new SparkApp(app, driver, settings, new Warnings(), false));
  }
}
