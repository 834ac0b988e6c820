package headroom.traces.config;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.traces.io.Block;
import headroom.traces.io.Digest;
import headroom.traces.io.FileFaults;
import headroom.traces.io.InputLimits;
import headroom.traces.io.JsonTree;
import headroom.traces.io.LimitedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The Capacity Scheduler's JSON mapping rules. Models parse no JSON, so each field of each rule
 * becomes a property {@code yarn.scheduler.capacity.mapping-rule-json.rules.N.FIELD}.
 */
public final class JsonMappingRules {
  private static final String FORMAT = "yarn.scheduler.capacity.mapping-rule-format";
  private static final String INLINE = "yarn.scheduler.capacity.mapping-rule-json";
  public static final String FILE = INLINE + "-file";

  private JsonMappingRules() {}

  /** Returns the properties with those of the rules. A file of rules is added to the digests. */
  public static Settings flatten(Settings properties, Path folder, Map<String, String> digests) {
    Optional<Path> file = file(properties, folder);
    if (file.isPresent()) {
      Digest digest = new Digest();
      Setting rules = read(file.get(), digest);
      digests.put(rules.location().file(), digest.finish());
      return properties.with(
          fields(
              JsonTree.read(new StringReader(rules.value()), rules.location().file()),
              SettingTree::location));
    }
    return usesJson(properties)
        ? properties.find(INLINE).map(rules -> properties.with(inline(rules))).orElse(properties)
        : properties;
  }

  /**
   * Returns the file of rules, if one counts. The path is the cluster's, so a copy in the folder
   * wins.
   */
  private static Optional<Path> file(Settings properties, Path folder) {
    if (!usesJson(properties)
        || !properties.text(INLINE, "").isEmpty()
        || properties.text(FILE, "").isEmpty()) {
      return Optional.empty();
    }
    Setting name = properties.find(FILE).orElseThrow();
    Path path = FileFaults.path(name);
    Path beside = folder.resolve(String.valueOf(path.getFileName()));
    List<Path> candidates =
        path.isAbsolute() ? List.of(beside, path) : List.of(folder.resolve(path), beside);
    return Optional.of(
        candidates.stream()
            .filter(Files::isRegularFile)
            .findFirst()
            .orElseThrow(
                () ->
                    name.invalid(
                        "names no file",
                        "copy it from the cluster to beside the scenario, under the same name")));
  }

  /** Returns the properties with the rules of a file put into the property for inline ones. */
  public static Settings inlined(Settings properties, Path folder) {
    return file(properties, folder)
        .map(file -> properties.with(List.of(read(file, new Digest()))))
        .orElse(properties);
  }

  private static Setting read(Path file, Digest digest) {
    Location location = Location.of(String.valueOf(file.getFileName()));
    StringWriter json = new StringWriter();
    try (Reader text =
        new LimitedReader(
            digest.open(file, location.file()),
            location,
            InputLimits.TEXT_CHARS,
            "characters in this file")) {
      text.transferTo(json);
    } catch (IOException e) {
      throw FileFaults.unreadable(location.file(), e);
    }
    return new Setting(INLINE, json.toString(), location);
  }

  private static boolean usesJson(Settings properties) {
    return properties.text(FORMAT, "").equals("json");
  }

  private static List<Setting> inline(Setting rules) {
    try {
      return rules.value().isBlank()
          ? List.of()
          : fields(
              JsonTree.read(new StringReader(rules.value()), INLINE), field -> rules.location());
    } catch (InputException e) {
      throw new InputException(
          rules.location(), "in the value of " + INLINE + ", " + e.problem(), e.remedy());
    }
  }

  private static List<Setting> fields(SettingTree roots, Function<SettingTree, Location> locate) {
    SettingTree rules =
        roots
            .child(SettingTree.ITEM)
            .flatMap(root -> root.child("rules"))
            .filter(list -> list.isList() || (list.children().isEmpty() && list.text().isEmpty()))
            .orElseThrow(
                () ->
                    new InputException(
                        roots.location(),
                        "the JSON has no list \"rules\"",
                        "write {\"rules\": [{\"type\": \"user\", \"matches\": \"*\", \"policy\":"
                            + " \"specified\"}]}"));
    List<Setting> fields = new ArrayList<>();
    for (int number = 0; number < rules.children().size(); number++) {
      SettingTree rule = rules.children().get(number);
      if (rule.children().isEmpty() || rule.isList()) {
        throw new InputException(
            rule.location(),
            "rule " + (number + 1) + " is not an object with fields",
            "give it a \"type\", \"matches\" and \"policy\"");
      }
      for (SettingTree field : rule.children()) {
        if (!Block.scalar(field).value().isEmpty()) {
          fields.add(
              new Setting(
                  INLINE + ".rules." + number + "." + field.name(),
                  field.text(),
                  locate.apply(field)));
        }
      }
    }
    return fields;
  }
}
