package headroom.traces.workload;

import static headroom.traces.Fixtures.all;
import static headroom.traces.Fixtures.app;
import static headroom.traces.Fixtures.messages;
import static headroom.traces.Fixtures.refusal;
import static headroom.traces.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.traces.Fixtures;
import headroom.traces.io.InputLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadFileTest {
  private static final String EVERY_KEY =
      """
      {"format_version":2,"id":"a","submit_ms":5,"after":["b","c"],"deadline_ms":99,"queue":"root.etl","user":"ana","priority":-1,"reservation":"r1","framework":"spark",\
      "conf":{"spark.cores.max":"4"},"recorded":{"start_ms":7,"finish_ms":90},\
      "am":{"memory_mb":2048,"vcores":1,"label":"","min_duration_ms":60},\
      "stages":[{"name":"map","memory_mb":1024,"vcores":0.25,"count":3,"duration_ms":10},\
      {"name":"reduce","after":["map"],"delay_ms":4,"memory_mb":4096,"vcores":2,"resources":{"yarn.io/gpu":1},"label":"gpu","cpu":0.5,"threads":3,"job":1,"pool":"p","reads":["map"],"warm_up_ms":2,"caches":true,\
      "durations_ms":[6,8]}]}
      """;

  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @Test
  void readsEveryKeyAndWritesTheSameLine() {
    List<AppSpec> apps = read(EVERY_KEY);
    List<StageSpec> stages =
        List.of(
            new StageSpec(
                "map", List.of(), new Size(1024, 250, Map.of()), null, Durations.uniform(3, 10), 0),
            new StageSpec(
                "reduce",
                List.of(0),
                new Size(4096, 2000, Map.of("yarn.io/gpu", 1000L)),
                "gpu",
                Durations.of(6, 8),
                4,
                new CpuUse(0.5, 3),
                new SparkStage(1, "p", List.of(0), 2, true)));
    assertThat(apps)
        .containsExactly(
            new AppSpec(
                "a",
                5,
                "root.etl",
                "ana",
                -1,
                new MasterSpec(Size.of(2048, 1), "", 60),
                stages,
                "spark",
                Map.of("spark.cores.max", "4"),
                "r1",
                new Recorded(7, 90),
                new Location("w.jsonl", 1),
                List.of("b", "c"),
                99L));
    try (WorkloadWriter writer = new WorkloadWriter(folder.resolve("copy.jsonl"))) {
      writer.add(apps.get(0));
      writer.commit();
    }
    assertThat(folder.resolve("copy.jsonl")).hasContent(EVERY_KEY);
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void otherSpellingsMeanTheSame() {
    String spelt =
        "["
            + EVERY_KEY
                .replace("4096", "\"4 GB\"")
                .replace("\"count\":3", "\"count\":3.0,\"label\":null")
                .replace(":5,", ":\"5\",")
                .replace(",", ",\r\n")
            + ",] // saved as a list";
    assertThat(read(spelt)).isEqualTo(read(EVERY_KEY));
  }

  @Test
  void inVersionOneAFrameworkCountsOnlyUnderMesos() {
    String unversioned = EVERY_KEY.replace("\"format_version\":2,", "");
    assertThat(read(EVERY_KEY.replace("_version\":2", "_version\":1")))
        .noneMatch(SparkContainers::hasExecutors);
    assertThat(read(unversioned)).noneMatch(SparkContainers::hasExecutors);
    assertThat(read(unversioned.replace("cores.max", "executor.cores")))
        .allMatch(SparkContainers::hasExecutors);
    assertThat(read(EVERY_KEY)).allMatch(SparkContainers::hasExecutors);
  }

  @Test
  void anEmptyWorkloadGetsAWarning() {
    read("");
    assertThat(messages(warnings)).containsExactly("w.jsonl: the workload holds no application");
  }

  @Test
  void unknownKeysAndRepeatedIdsGetWarnings() {
    read(line("a", 0) + "\n" + line("b", 1).replace("{\"id", "{\"qeue\":[1],\"id") + line("a", 2));
    assertThat(messages(warnings))
        .containsExactly(
            "w.jsonl:3: \"qeue\" is not a key of an application and is ignored; did you mean"
                + " \"queue\"?",
            "w.jsonl:4: the id 'a' is also at line 1; results cannot tell applications of one id"
                + " apart");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "\"user\"|\"User\"|write \"user\" for \"User\"",
        "[\"map\"]|[\"mop\"]|did you mean 'map'?",
        "_ms\":5|_ms\":1700000000000|not from 1970",
        "_version\":2|_version\":3|upgrade Headroom",
        "\"count\":3|\"count\":99999999999999999999|out of range",
        "\"count\":3|\"count\":9999999|more than 10,000,000 tasks",
        "[6,8]}]}|[6,8]}]|ends before",
        "\"ana\"|ana|not valid JSON",
        "[6,8]|6|is not a list"
      })
  void aMistakeNamesItsLineAndRemedy(String right, String wrong, String advice) {
    assertThat(refusal(() -> read(line("first", 0) + EVERY_KEY.replace(right, wrong))))
        .startsWith("w.jsonl:2: ")
        .contains(advice);
  }

  @Test
  void aFaultComesAfterTheApplicationsAboveIt() {
    Path file =
        write(
            folder,
            "w.jsonl",
            IntStream.range(0, 2000).mapToObj(i -> line("a" + i, i)).collect(Collectors.joining())
                + "oops");
    List<AppSpec> seen = new ArrayList<>();
    assertThat(refusal(() -> WorkloadFile.streaming(file, warnings).forEach(seen::add)))
        .startsWith("w.jsonl:2001: ");
    assertThat(seen).hasSize(2000);
  }

  @Test
  void disorderStopsAStreamAndIsSortedStably() {
    Path file = write(folder, "w.jsonl", line("late", 9) + line("b", 1) + line("a", 1));
    assertThatThrownBy(() -> all(WorkloadFile.streaming(file, warnings)))
        .isInstanceOf(OutOfOrderException.class);
    assertThat(all(WorkloadFile.sorted(file, warnings)))
        .extracting(app -> app.id() + app.location().line())
        .containsExactly("b2", "a3", "late1");
  }

  @Test
  void sortingOnDiskGivesWhatSortingInMemoryDoes() {
    SplittableRandom random = new SplittableRandom(1);
    long epochMs = 1_700_000_000_000L;
    AppSpec full = read(EVERY_KEY).get(0);
    List<AppSpec> apps =
        IntStream.range(0, 500)
            .mapToObj(i -> full.resubmitted("a" + i, epochMs + random.nextInt(50), "q"))
            .toList();
    SortedApps onDisk = new SortedApps(30_000);
    apps.forEach(onDisk::add);
    assertThat(all(onDisk))
        .isEqualTo(apps.stream().sorted(Comparator.comparingLong(AppSpec::submitMs)).toList());
    onDisk.discard();
  }

  @Test
  void aWriterThatIsNotCommittedLeavesTheFile() {
    String earlier = "{\"id\":\"a\",\"submit_ms\":0,\"user\":\"ana\",\"stages\":[]}";
    Path file = write(folder, "w.jsonl", earlier);
    try (WorkloadWriter writer = new WorkloadWriter(file)) {
      writer.add(app("a", -1));
      assertThat(refusal(writer::commit)).contains("not submitted within twenty years");
    }
    assertThat(file).hasContent(earlier);
  }

  @Test
  void aWriterReplacesNothingButAWorkload() {
    Path file = write(folder, "jobs.csv", "id,submit\n");

    assertThat(refusal(() -> new WorkloadWriter(file))).contains("jobs.csv", "is not a workload");
  }

  @Test
  void theDigestIsTheFilesSha256() {
    assertThat(WorkloadFile.streaming(write(folder, "w.jsonl", "\n"), warnings).digest())
        .isEqualTo("01ba4719c80b6fe911b091a7c05124b64eeece964e09c058ef8f9805daca546b");
  }

  @Test
  void theSchemaHasTheReadersKeys() throws IOException {
    JsonSchema schema = Fixtures.schema("workload");
    assertThat(Fixtures.keys(schema, "")).hasSameElementsAs(AppParser.APP_KEYS);
    assertThat(Fixtures.keys(schema, "/$defs/master")).hasSameElementsAs(AppParser.MASTER_KEYS);
    assertThat(Fixtures.keys(schema, "/$defs/recorded")).hasSameElementsAs(AppParser.RECORDED_KEYS);
    assertThat(Fixtures.keys(schema, "/$defs/stage")).hasSameElementsAs(StageParser.KEYS);
  }

  @Test
  void schemaAndReaderAgreeWithoutAnyOneKeyAndAtTheBoundsOfEachNumber() throws IOException {
    JsonSchema schema = Fixtures.schema("workload");
    List<String> lines = new ArrayList<>(List.of(EVERY_KEY));
    Pattern.compile("\"\\w+\":(\"[^\"]*\"|[-.\\d]+),")
        .matcher(EVERY_KEY)
        .results()
        .forEach(
            field ->
                lines.add(
                    EVERY_KEY.substring(0, field.start()) + EVERY_KEY.substring(field.end())));
    for (long bound :
        new long[] {
          0,
          InputLimits.VCORES,
          InputLimits.RESOURCE_AMOUNT,
          InputLimits.MEMORY_MB,
          InputLimits.TIME_MS
        }) {
      for (long value : new long[] {bound - 1, bound, bound + 1}) {
        Pattern.compile("(?<=[:\\[])[-.\\d]+")
            .matcher(EVERY_KEY)
            .results()
            .forEach(
                number ->
                    lines.add(
                        EVERY_KEY.substring(0, number.start())
                            + value
                            + EVERY_KEY.substring(number.end())));
      }
    }
    for (String line : lines) {
      assertThat(Fixtures.accepts(() -> read(line)))
          .as(line)
          .isEqualTo(schema.validate(line, InputFormat.JSON).isEmpty());
    }
  }

  private static String line(String id, long submitMs) {
    return "{\"id\":\""
        + id
        + "\",\"submit_ms\":"
        + submitMs
        + ",\"user\":\"u\",\"am\":{\"memory_mb\":1},\"stages\":[]}\n";
  }

  private List<AppSpec> read(String text) {
    return all(WorkloadFile.streaming(write(folder, "w.jsonl", text), warnings));
  }
}
