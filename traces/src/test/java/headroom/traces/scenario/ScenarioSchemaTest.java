package headroom.traces.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import headroom.engine.input.Warnings;
import headroom.traces.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioSchemaTest {
  private final JsonSchema schema;

  ScenarioSchemaTest() throws IOException {
    schema = Fixtures.schema("scenario");
  }

  @Test
  void theSchemaHasTheReadersKeys() {
    assertThat(Fixtures.keys(schema, "")).hasSameElementsAs(ScenarioFile.KEYS);
    assertThat(Fixtures.keys(schema, "/$defs/nodeGroup")).hasSameElementsAs(NodeGroups.KEYS);
    assertThat(Fixtures.keys(schema, "/$defs/reservation")).hasSameElementsAs(Reservations.KEYS);
  }

  @Test
  void theQuickstartIsValid() throws IOException {
    assertThat(
            schema.validate(
                Files.readString(Fixtures.inRepository("examples/quickstart/scenario.yaml")),
                InputFormat.YAML))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "memory: 8 GB, vcores: 0.5|sample: 2 Hours|true",
        "memory: 1024, vcores: 1, count: 1000000|until: 0|true",
        "memory: 2147483647, vcores: 1000000|format_version: 1|true",
        "memory: 1, vcores: 1|reservations: [{id: 1, queue: q, memory: 1, vcores: 1, start: 0, end:"
            + " 1s}]|true",
        "memory: 2147483648, vcores: 1|seed: 1|false",
        "memory: 8 PB, vcores: 1|seed: 1|false",
        "memory: 1, vcores: -1|seed: 1|false",
        "memory: 1|seed: 1|false",
        "memory: 1, vcores: 1, count: 1.5|seed: 1|false",
        "memory: 1, vcores: 1, count: 1000001|seed: 1|false",
        "memory: 1, vcores: 1, resources: {vcores: 1}|seed: 1|false",
        "memory: 1, vcores: 1, rack: a|seed: 1|false",
        "memory: 1, vcores: 1|sample: 10|false",
        "memory: 1, vcores: 1|format_version: 2|false",
        "memory: 1, vcores: 1|racks: 2|false",
        "memory: 1, vcores: 1|reservations: [{id: r}]|false"
      })
  void schemaAndReaderAgree(String node, String line, boolean valid) {
    String yaml = "scheduler: fifo\nnodes: [{name: n, " + node + "}]\n" + line;
    assertThat(schema.validate(yaml, InputFormat.YAML).isEmpty()).as("schema").isEqualTo(valid);
    assertThat(
            Fixtures.accepts(
                () ->
                    ScenarioFile.parse(yaml, "s", Path.of("")).resolve(List.of(), new Warnings())))
        .as("reader")
        .isEqualTo(valid);
  }
}
