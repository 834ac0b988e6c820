package headroom.traces.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.traces.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapReduceReadersTest {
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
}
