package headroom.traces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.engine.spec.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Small files for the tests of the readers. */
public final class Fixtures {
  private Fixtures() {}

  public static Path write(Path folder, String name, String text) {
    return write(folder, name, text.getBytes(StandardCharsets.UTF_8));
  }

  public static Path write(Path folder, String name, byte[] bytes) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns a Hadoop configuration with the {@code KEY=VALUE} properties on lines 2, 3 and so on.
   */
  public static String configuration(String... properties) {
    return Arrays.stream(properties)
        .map(property -> property.split("=", 2))
        .map(
            pair ->
                "<property><name>" + pair[0] + "</name><value>" + pair[1] + "</value></property>\n")
        .collect(
            Collectors.joining(
                "",
                "<configuration xmlns:xi='http://www.w3.org/2001/XInclude'>\n",
                "</configuration>\n"));
  }

  /** Returns an application of one task. */
  public static AppSpec app(String id, long submitMs) {
    StageSpec stage =
        new StageSpec("work", List.of(), Size.of(1024, 1), null, Durations.uniform(1, 1000), 0);
    return AppSpec.of(
        id,
        submitMs,
        "default",
        "ana",
        new MasterSpec(Size.of(1024, 1), null, 0),
        List.of(stage),
        Location.of("test"));
  }

  public static List<AppSpec> all(Workload workload) {
    List<AppSpec> apps = new ArrayList<>();
    workload.forEach(apps::add);
    return apps;
  }

  /** Returns the message of the input error that an action must end in. */
  public static String refusal(Runnable action) {
    InputException error = catchThrowableOfType(InputException.class, action::run);
    assertThat(error).as("an input error").isNotNull();
    return error.getMessage();
  }

  public static List<String> messages(Warnings warnings) {
    return warnings.list().stream().map(Warning::toString).toList();
  }

  /** Returns a path from the repository's root. */
  public static Path inRepository(String path) {
    return Files.exists(Path.of(path)) ? Path.of(path) : Path.of("..", path);
  }

  public static JsonSchema schema(String name) throws IOException {
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
        .getSchema(
            new ObjectMapper().readTree(inRepository("schemas/" + name + ".schema.json").toFile()));
  }

  /** Returns the keys that a part of a schema allows. */
  public static List<String> keys(JsonSchema schema, String pointer) {
    JsonNode properties = schema.getSchemaNode().at(pointer + "/properties");
    return properties.properties().stream().map(Map.Entry::getKey).toList();
  }

  /** Returns whether a reader takes its input without an input error. */
  public static boolean accepts(Runnable reader) {
    try {
      reader.run();
      return true;
    } catch (InputException refused) {
      return false;
    }
  }
}
