package headroom.spark;

import headroom.engine.input.SettingTree;
import headroom.traces.io.TextInput;
import headroom.traces.io.YamlTree;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Copies a scenario from a Hadoop file system, with the files that it needs. */
final class RemoteScenario {
  private static final List<String> KEYS_OF_FILES = List.of("config", "workload");

  /** Includes and mapping rules lie beside a configuration file, and end like this. */
  private static final Pattern COMPANION = Pattern.compile("(?i).*\\.(xml|json)");

  private RemoteScenario() {}

  /** Copies it. {@code overrides} are the command line's {@code KEY=VALUE} words. */
  static void download(Mirror mirror, Path scenario, List<String> overrides) throws IOException {
    Path file = mirror.isFolder(scenario) ? scenario.resolve("scenario.yaml") : scenario;
    mirror.download(file);
    SettingTree yaml;
    try (Reader text = TextInput.text(file)) {
      yaml = YamlTree.read(text, String.valueOf(file.getFileName()));
    }
    for (String key : KEYS_OF_FILES) {
      for (String name : names(key, yaml, overrides)) {
        Path named = file.resolveSibling(name).normalize();
        if (mirror.holds(named)) {
          mirror.download(named);
          if (key.equals("config")) {
            downloadCompanions(mirror, named);
          }
        }
      }
    }
    for (String name : policies(yaml, overrides)) {
      Path named = file.resolveSibling(name).normalize();
      if (mirror.holds(named)) {
        mirror.download(named);
      }
    }
  }

  private static List<String> names(String key, SettingTree yaml, List<String> overrides) {
    Stream<String> written =
        yaml.child(key).stream()
            .flatMap(value -> value.isList() ? value.children().stream() : Stream.of(value))
            .map(SettingTree::text);
    Stream<String> overridden =
        overrides.stream()
            .filter(word -> word.startsWith(key + "="))
            .flatMap(
                word -> Arrays.stream(word.substring(key.length() + 1).split("[\\[\\],]", -1)));
    return Stream.concat(written, overridden)
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private static List<String> policies(SettingTree yaml, List<String> overrides) {
    List<String> ofPolicy =
        overrides.stream()
            .map(word -> word.replaceFirst("^autoscaling\\.([^=]*\\.)?policy=", "policy="))
            .toList();
    Stream<SettingTree> entries =
        yaml.child("autoscaling").stream()
            .flatMap(value -> value.isList() ? value.children().stream() : Stream.of(value));
    return Stream.concat(entries, Stream.of(yaml))
        .flatMap(entry -> names("policy", entry, ofPolicy).stream())
        .filter(name -> !name.matches("off|none|false"))
        .distinct()
        .toList();
  }

  private static void downloadCompanions(Mirror mirror, Path config) throws IOException {
    for (Path neighbour : mirror.list(config.resolveSibling(""))) {
      if (COMPANION.matcher(neighbour.toString()).matches()) {
        mirror.download(neighbour);
      }
    }
  }
}
