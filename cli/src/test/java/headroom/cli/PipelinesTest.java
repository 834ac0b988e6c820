package headroom.cli;

import static headroom.cli.SmallCluster.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import headroom.planner.Job;
import headroom.planner.Study;
import headroom.reports.format.ResultRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelinesTest {
  private static final String MINUTE = tasks(1, 1, 60);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "fifo", "mesos"})
  void anApplicationIsSubmittedAtTheLaterOfItsTimeAndTheEndOfThoseBeforeIt(String scheduler)
      throws IOException {
    SmallCluster cluster = new SmallCluster(folder);
    cluster.submit("join", 0, "etl", MINUTE).after("long", "short").deadline(100);
    cluster.submit("short", 0, "etl", MINUTE).deadline(100);
    cluster.submit("long", 5, "ml", MINUTE, MINUTE);
    cluster.submit("morning", 900, "ml", MINUTE).after("join");

    cluster.run("run", "--set", "scheduler=" + scheduler).done();

    Map<String, Map<String, String>> apps = apps(cluster);
    assertThat(apps.keySet()).containsExactly("short", "long", "join", "morning");
    String endMs = apps.get("long").get("finish_ms");
    long lateMs = Long.parseLong(apps.get("join").get("finish_ms")) - 100_000;
    assertThat(lateMs).isBetween(85_000L, 100_000L);
    assertThat(apps.get("join"))
        .containsEntry("submit_ms", endMs)
        .containsEntry("held_ms", endMs)
        .containsEntry("held_by", "long")
        .containsEntry("late_ms", "" + lateMs);
    assertThat(apps.get("short")).containsEntry("late_ms", "0");
    assertThat(apps.get("morning"))
        .containsEntry("submit_ms", "900000")
        .containsEntry("held_by", "")
        .containsEntry("deadline_ms", "")
        .containsEntry("late_ms", "0");
    // The two without a deadline do not water down the mean.
    assertThat(Study.readSummary(cluster.out()).cluster().values())
        .containsEntry("deadlines", 2.0)
        .containsEntry("missed_deadlines", 1.0)
        .containsEntry("max_late_ms", (double) lateMs)
        .containsEntry("mean_late_ms", lateMs / 2.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "fair", "fifo", "mesos"})
  void holdingGivesTheRunOfAWorkloadThatStatesTheSameTimes(String scheduler) throws IOException {
    for (int seed = 0; seed < 5; seed++) {
      var random = new SplittableRandom(seed);
      Map<String, String> work = new HashMap<>();
      SmallCluster held = new SmallCluster(folder.resolve("held" + seed));
      for (int i = 0; i < 25; i++) {
        work.put("a" + i, tasks(random.nextInt(9), 1 + random.nextInt(3), 5 + random.nextInt(60)));
        held.submit("a" + i, random.nextInt(200), i % 2 == 0 ? "etl" : "ml", work.get("a" + i));
        if (i > 3) {
          held.after("a" + random.nextInt(i), "a" + random.nextInt(i));
        }
      }
      held.run("run", "--set", "scheduler=" + scheduler, "--every-heartbeat").done();
      String everyHeartbeat = Files.readString(held.out().resolve("containers.csv"));
      held.run("run", "--set", "scheduler=" + scheduler).done();
      SmallCluster stated = new SmallCluster(folder.resolve("stated" + seed));
      apps(held)
          .forEach(
              (id, app) ->
                  stated.submitAtMs(
                      id,
                      Long.parseLong(app.get("submit_ms")),
                      app.get("user").substring("user-".length()),
                      work.get(id)));
      stated.run("run", "--set", "scheduler=" + scheduler).done();

      assertThat(Files.readString(held.out().resolve("containers.csv")))
          .as("seed " + seed)
          .isEqualTo(everyHeartbeat)
          .isEqualTo(Files.readString(stated.out().resolve("containers.csv")));
    }
  }

  @Test
  void nothingRunsAfterAFailureAndItsDeadlinesAreMissedWithoutEnd() throws IOException {
    SmallCluster cluster = new SmallCluster(folder);
    cluster.submit("second", 0, "etl", MINUTE).after("first", "other");
    cluster.submit("other", 0, "etl", MINUTE);
    cluster.submit("first", 10, "nowhere", MINUTE);
    cluster.submit("third", 500, "ml", MINUTE).after("second").deadline(9000);

    Shell run = cluster.run("run", "--target", "root.ml:max_late<=1h");

    assertThat(run.out()).contains("is NOT met");
    assertThat(apps(cluster).get("third"))
        .containsEntry("state", "failed")
        .containsEntry("queue", "root.ml")
        .containsEntry("containers", "0");
    assertThat(Study.readSummary(cluster.out()).cluster().value("max_late")).isInfinite();
    assertThat(explain(cluster, "third"))
        .contains(
            "was never submitted",
            "1. first in nowhere was rejected",
            "2. second in root.etl failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "mesos"})
  void anApplicationThatIsStillHeldAtTheEndCountsAsUnfinished(String scheduler) throws IOException {
    SmallCluster cluster = new SmallCluster(folder).set("until", "30s");
    cluster.submit("first", 0, "etl", MINUTE);
    cluster.submit("second", 10, "ml", MINUTE).after("first").deadline(20);
    cluster.submit("third", 40, "ml", MINUTE).after("second").deadline(50);

    cluster.run("run", "--set", "scheduler=" + scheduler);

    assertThat(apps(cluster).get("second"))
        .containsEntry("state", "waiting")
        .containsEntry("held_by", "first");
    assertThat(apps(cluster).get("third")).containsEntry("state", "unsubmitted");
    assertThat(Study.readSummary(cluster.out()).cluster().values())
        .containsEntry("applications", 2.0)
        .containsEntry("missed_deadlines", 1.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "lod|w.jsonl:2: 'load' comes after 'lod', but no application has that id",
        "report|w.jsonl:2: \"after\" makes a cycle, so none of these could ever run: 'load' after 'report' after 'load'",
        "load|could ever run: 'load' after 'load'",
        "twin|w.jsonl:4: the id 'twin' is also at w.jsonl:1"
      })
  void aWrongIdIsAnErrorWithItsLine(String id, String message) throws IOException {
    SmallCluster cluster = new SmallCluster(folder).submit("twin", 0, "etl", MINUTE);
    cluster.submit("load", 0, "etl", MINUTE).after(id);
    cluster.submit("report", 5, "etl", MINUTE).after("load");
    cluster.submit("twin", 9, "etl", MINUTE);

    for (String growth : List.of("growth=1", "growth=2")) {
      Shell run = cluster.run("run", "--set", growth);

      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains(message);
    }
  }

  @Test
  void aTargetOnLatenessNeedsADeadline() throws IOException {
    Shell run =
        new SmallCluster(folder)
            .submit("a", 0, "etl", MINUTE)
            .run("run", "--target", "max_late<=0s");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("none has a deadline");
  }

  @Test
  void explainFollowsTheChainToTheLimitThatMadeItLate() throws IOException {
    SmallCluster cluster = nightly();
    cluster.run("run").done();

    assertThat(explain(cluster, "report"))
        .contains(
            "It missed its deadline of 5 min by",
            "1. extract in root.etl",
            "2. load in root.etl",
            "3. report in root.ml",
            "in time.",
            "user_limit")
        .doesNotContain("lookup");
    assertThat(Shell.headroom("explain", cluster.out()).done().out())
        .contains("Missed deadlines: 1 of 1. The worst is report");
  }

  @Test
  void planFindsTheSizeThatMeetsTheDeadline() throws IOException {
    JsonNode plan = nightly().run("plan", "--target", "max_late<=0s", "--json").done().json();

    // The queue has half of each node, and needs 60 GiB and a master to run one wave.
    assertThat(plan.findValue("nodes").asInt()).isEqualTo(8);
  }

  @Test
  void aShiftOfTimingLeavesDeadlinesWhereTheyAre() throws IOException {
    SmallCluster cluster = nightly();
    cluster.run("run", "--set", "timing-shift=3").done();

    Map<String, Map<String, String>> apps = apps(cluster);
    assertThat(apps.get("extract").get("submit_ms")).isNotEqualTo("0");
    assertThat(apps.get("report"))
        .containsEntry("deadline_ms", "300000")
        .containsEntry("submit_ms", apps.get("load").get("finish_ms"));
  }

  @Test
  void jobsStateBothInCode() {
    Duration minute = Duration.ofMinutes(1);
    Study study =
        Study.builder()
            .scheduler("mesos")
            .nodes("agent", 1, 8192, 8)
            .submit(Job.of("b", "ana").after("a").deadline(minute).stage("s", 1, 1024, 1, minute))
            .submit(Job.of("a", "ana").stage("s", 1, 1024, 1, minute))
            .build();

    assertThat(study.run().cluster().value("max_late")).isEqualTo(60_000);
  }

  private SmallCluster nightly() {
    SmallCluster cluster = new SmallCluster(folder);
    cluster.submit("extract", 0, "etl", tasks(15, 4, 120));
    cluster.submit("lookup", 0, "ml", MINUTE);
    cluster.submit("load", 0, "etl", MINUTE).after("lookup", "extract");
    return cluster.submit("report", 0, "ml", MINUTE).after("load").deadline(300);
  }

  private static String explain(SmallCluster cluster, String id) {
    return Shell.headroom("explain", cluster.out(), "--app", id).done().out();
  }

  private static Map<String, Map<String, String>> apps(SmallCluster cluster) {
    Map<String, Map<String, String>> byId = new LinkedHashMap<>();
    ResultRow.forEach(
        cluster.out().resolve("apps.csv"),
        row ->
            byId.put(
                row.text("app"),
                Stream.of(
                        "queue user state submit_ms finish_ms containers deadline_ms late_ms held_ms held_by"
                            .split(" ", -1))
                    .collect(Collectors.toMap(column -> column, row::text))));
    return byId;
  }
}
