package headroom.traces.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapReduceReadersTest {
  private static final String JOB =
      "Avro-Json\n{}\n" + event("JOB_SUBMITTED", "'jobid': 'job_1_0001', 'submitTime': 1");

  @TempDir Path folder;

  @Test
  void rumenTakesTheSuccessfulAttemptAndReducesFromTheLastMap() {
    Imported imported = Imported.text(folder, Samples.text("rumen.json"));
    // The reduce ran from 6 s to 20 s, but the map ended at 12 s. A jobMapMB of 200 is a heap.
    assertThat(imported.stages(0))
        .containsExactly("map []+0 1024/1 1x9000", "reduce [0]+0 4096/2 1x8000");
    assertThat(imported.total("left_out_reduces_awaiting_maps_ms")).isEqualTo(6000);
    assertThat(imported.apps().get(0).recorded()).isEqualTo(new Recorded(1000, 20_000));
    assertThat(
            Imported.text(folder, Samples.text("rumen.json"), "failed-attempts=true")
                .stages(0)
                .get(0))
        .endsWith("[9000, 2000]");
  }

  @Test
  void historyTakesSizesFromTheConfigurationBesideIt() {
    Fixtures.write(
        folder,
        "job_1_0001_conf.xml",
        """
        <configuration>
          <property><name>mapreduce.map.memory.mb</name><value>-1</value></property>
          <property><name>mapreduce.map.java.opts</name><value>-Dkey=hunter2 -Xmx2g</value></property>
          <property><name>mapreduce.reduce.memory.mb</name><value>hunter2</value></property>
          <property><name>yarn.app.mapreduce.am.resource.mb</name><value>3072</value></property>
        </configuration>\
        """);
    Imported imported = Imported.text(folder, Samples.text("jhist.txt"));
    assertThat(imported.submissions()).containsExactly("job_1_0001 0 root.moved ana");
    assertThat(imported.stages(0))
        .containsExactly("map []+2000 2560/1 1x5000", "reduce [0]+0 1024/1 1x3000");
    assertThat(imported.apps().get(0).master().size()).isEqualTo(Size.of(3072, 1));
    assertThat(imported.toString()).doesNotContain("hunter2");
  }

  @Test
  void processorTimeBecomesTheStagesUseOfCores() {
    // The map computed for 7.5 s of 5, and the reduce for 1.5 s of 3.
    assertThat(Imported.text(folder, Samples.text("jhist.txt")).apps().get(0).stages())
        .extracting(StageSpec::cpu)
        .containsExactly(new CpuUse(0.75, 2), new CpuUse(0.5, 1));
    // This reduce computed for 6 s of the 8 that it did not wait.
    assertThat(Imported.text(folder, Samples.text("rumen.json")).apps().get(0).stages())
        .extracting(StageSpec::cpu)
        .containsExactly(CpuUse.UNKNOWN, new CpuUse(0.75, 1));
  }

  @Test
  void aJobKeepsTheValidPropertiesOfItsMaster() {
    Fixtures.write(
        folder,
        "job_1_0001_conf.xml",
        """
        <configuration>
          <property><name>mapreduce.job.reduce.slowstart.completedmaps</name><value> .8f </value></property>
          <property><name>mapreduce.job.running.map.limit</name><value>20</value></property>
          <property><name>mapreduce.job.running.reduce.limit</name><value>hunter2</value></property>
        </configuration>\
        """);
    Imported imported = Imported.text(folder, Samples.text("jhist.txt"));

    assertThat(imported.apps().get(0).framework()).isEqualTo("mapreduce");
    assertThat(imported.apps().get(0).conf())
        .containsOnly(
            entry("mapreduce.job.reduce.slowstart.completedmaps", ".8f"),
            entry("mapreduce.job.running.map.limit", "20"),
            entry("headroom.mapreduce.masterShutdown", "1000ms"),
            entry("headroom.placed", "true"));
    assertThat(imported.text()).contains("mapreduce.job.running.reduce.limit is out of range");
    assertThat(imported.toString()).doesNotContain("hunter2");
  }

  @Test
  void aMapThatRunsAgainForALateReduceTakesNoWorkFromTheOthers() {
    var history = new StringBuilder(JOB).append(attempt("MAP", 0, 0, 3, 63, 0));
    for (int reduce = 0; reduce < 9; reduce++) {
      history.append(attempt("REDUCE", reduce, 0, 64, 664, 0));
    }
    history.append(attempt("MAP", 0, 1, 700, 760, 0)).append(attempt("REDUCE", 9, 0, 690, 1360, 0));
    Imported imported = Imported.text(folder, history.toString());

    assertThat(imported.stages(0).get(1)).isEqualTo("reduce [0]+0 1024/1 10x600000");
    assertThat(imported.total("left_out_reduces_awaiting_maps_ms")).isEqualTo(70_000);
  }

  @Test
  void aReduceThatHadCopiedEverythingDoesNotWaitForAMapThatRunsAgain() {
    String history =
        JOB
            + attempt("MAP", 0, 0, 3, 63, 0)
            + attempt("REDUCE", 0, 0, 30, 663, 70)
            + attempt("MAP", 0, 1, 300, 360, 0)
            + attempt("REDUCE", 1, 0, 290, 460, 365);
    Imported imported = Imported.text(folder, history);

    assertThat(imported.stages(0).get(1)).endsWith("[600000, 100000]");
    assertThat(imported.apps().get(0).conf())
        .containsEntry("headroom.mapreduce.recordedSlowStart", "0.05");
  }

  @Test
  void binaryHistoryReadsAsJsonDoes() throws IOException {
    Imported json = Imported.text(folder, Samples.text("jhist.txt"));
    assertThat(
            Imported.files(
                folder, List.of(Fixtures.write(folder, "trace", Samples.binaryHistory()))))
        .isEqualTo(json);
  }

  @Test
  void historyThatIsCutShortKeepsWhatHadFinished() throws IOException {
    byte[] whole = Samples.binaryHistory();
    Imported imported =
        Imported.files(
            folder,
            List.of(Fixtures.write(folder, "trace", Arrays.copyOf(whole, whole.length - 2))));
    assertThat(imported.stages(0)).hasSize(2);
    assertThat(imported.apps().get(0).recorded()).isNull();
  }

  @Test
  void aSchemaOfEndlessValuesIsRefused() {
    String history =
        """
        Avro-Binary
        {"type":"record","name":"E","fields":[{"name":"e","type":"E"}]}
        x\
        """;
    assertThatThrownBy(() -> Imported.text(folder, history))
        .hasMessageContaining("trace:2", "not the Avro schema");
  }

  /** Returns the events of a successful attempt. Its times are seconds. */
  private static String attempt(String type, int task, int number, int start, int end, int copied) {
    String ids = "'taskid': '%s%d', 'attemptId': '%1$s%2$d_%d'".formatted(type, task, number);
    return event(type + "_ATTEMPT_STARTED", ids + ", 'startTime': " + 1000 * start)
        + event(
            type + "_ATTEMPT_FINISHED",
            ids + ", 'shuffleFinishTime': " + 1000 * copied + ", 'finishTime': " + 1000 * end);
  }

  private static String event(String type, String fields) {
    return ("{'type': '" + type + "', 'event': {'org.apache.hadoop.Event': {" + fields + "}}}\n")
        .replace('\'', '"');
  }
}
