package headroom.traces.config.edit;

import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.spec.Scenario;
import headroom.traces.config.SchedulingProperties;
import headroom.traces.init.XmlText;
import headroom.traces.io.FileErrors;
import headroom.traces.io.Syntax;
import headroom.traces.io.TextInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * A scenario's files with other values in them. They also get what the scenario's {@code set} and
 * the command line override, so that they hold what was simulated.
 *
 * <p>A file that may hold a secret is never copied: one with a property that does not bear on
 * scheduling, or with a word such as "password" anywhere in it.
 */
public final class SchedulerFiles {
  static final String CAPACITY = "yarn.scheduler.capacity.";
  private static final String ALLOCATIONS = "allocations.";
  private static final Pattern SECRET_WORD =
      Pattern.compile("(?i)passw|secret|credential|token|keytab");

  private final Scenario scenario;
  private final Set<String> fileNames;
  private final SortedMap<String, String> copyable = new TreeMap<>();
  private final SortedMap<String, PropertyText> properties = new TreeMap<>();
  private final List<ChangedFile> changed = new ArrayList<>();
  private final SortedMap<String, String> update = new TreeMap<>();

  /**
   * Makes the changes.
   *
   * @param folder where the names of the scenario's files start
   * @param fileNames those of its configuration files
   * @param values by keys as {@code --set} takes them; those of no file are left out
   */
  public SchedulerFiles(
      Scenario scenario, Path folder, Set<String> fileNames, Map<String, String> values) {
    this.scenario = scenario;
    this.fileNames = fileNames;
    fileNames.forEach(name -> read(folder.resolve(name), name));
    Predicate<String> ofCapacity = name -> name.startsWith(CAPACITY);
    Predicate<String> ofAllocations = name -> name.startsWith(ALLOCATIONS);
    Predicate<String> ofSite =
        ofCapacity.or(ofAllocations).negate().and(SchedulingProperties::includes);
    if (values.keySet().stream().anyMatch(ofCapacity)) {
      changeCapacity(ofCapacity, values);
    }
    if (values.keySet().stream().anyMatch(ofAllocations)) {
      changeAllocations(withOverrides(ofAllocations, values));
    }
    if (values.keySet().stream().anyMatch(ofSite)) {
      changeSite(ofSite, withOverrides(ofSite, values));
    }
    properties.forEach(
        (name, text) -> {
          String before = Objects.requireNonNull(copyable.get(name));
          if (!text.text().equals(parse(before, name).orElseThrow().text())) {
            changed.add(new ChangedFile(name, before, text.text(), ""));
          }
        });
    changed.sort(Comparator.comparing(ChangedFile::name));
  }

  public List<ChangedFile> changed() {
    return List.copyOf(changed);
  }

  /**
   * Returns the body for {@code PUT /ws/v1/cluster/scheduler-conf}, if it has anything to change.
   */
  public Optional<String> schedulerConfUpdate() {
    return update.isEmpty()
        ? Optional.empty()
        : Optional.of(SchedulerConfUpdate.of(update, scenario.properties()));
  }

  private void read(Path file, String name) {
    // A pipe cannot be read again.
    if (!Files.isRegularFile(file)) {
      return;
    }
    try (BufferedReader reader = TextInput.text(file)) {
      String text = IOUtils.toString(reader);
      Optional<PropertyText> parsed = parse(text, name);
      if (!SECRET_WORD.matcher(text).find()
          && parsed.stream()
              .flatMap(each -> each.names().stream())
              .allMatch(SchedulingProperties::includes)) {
        copyable.put(name, text);
        parsed.ifPresent(each -> properties.put(name, each));
      }
    } catch (IOException e) {
      throw FileErrors.unreadable(name, e);
    }
  }

  /** Returns nothing for an allocation file, and for the exports that Hadoop itself cannot read. */
  private static Optional<PropertyText> parse(String text, String name) {
    Syntax syntax =
        FileErrors.reading(name, () -> Syntax.of(new BufferedReader(new StringReader(text))));
    return switch (syntax) {
      case XML ->
          Optional.of(new EditedXml(text, name))
              .filter(xml -> xml.root().name().equals("configuration"))
              .map(XmlPropertyText::new);
      case KEY_VALUE -> Optional.of(new LinePropertyText(text));
      case JSON, YAML -> Optional.empty();
    };
  }

  private void changeCapacity(Predicate<String> ofCapacity, Map<String, String> values) {
    List<String> sources = sources(ofCapacity);
    if (!sources.isEmpty() && properties.keySet().containsAll(sources)) {
      update.putAll(withOverrides(ofCapacity, values));
      set(update, sources.get(0));
      return;
    }
    values.entrySet().stream()
        .filter(value -> ofCapacity.test(value.getKey()))
        .forEach(value -> update.put(value.getKey(), value.getValue()));
    SortedMap<String, String> all = new TreeMap<>();
    inForce(ofCapacity).forEach(setting -> all.put(setting.name(), setting.value()));
    String before = XmlPropertyText.of(all);
    all.putAll(update);
    changed.add(
        new ChangedFile(
            "capacity-scheduler.xml",
            before,
            XmlPropertyText.of(all),
            "is written anew from the properties in force, since they come from no file that can be copied: an export, or one that may hold secrets"));
  }

  private void changeSite(Predicate<String> ofSite, SortedMap<String, String> values) {
    List<String> sources = sources(ofSite);
    if (!sources.isEmpty() && properties.keySet().containsAll(sources)) {
      set(values, sources.get(0));
    } else {
      changed.add(
          new ChangedFile(
              "yarn-site-changes.xml",
              "",
              XmlPropertyText.of(values),
              "has only the changes, to be merged into yarn-site.xml"));
    }
  }

  private void changeAllocations(SortedMap<String, String> values) {
    SettingTree tree = scenario.allocations();
    String name = tree == null ? "fair-scheduler.xml" : tree.location().file();
    String own = tree == null ? null : copyable.get(name);
    String before =
        own != null
            ? own
            : tree == null ? "<?xml version=\"1.0\"?>\n<allocations/>\n" : XmlText.of(tree);
    var text = new AllocationText(new EditedXml(before, name));
    values.forEach((key, value) -> text.set(key.substring(ALLOCATIONS.length()), value));
    changed.add(
        new ChangedFile(
            name,
            tree == null ? "" : before,
            text.text(),
            own == null && tree != null
                ? "is written without its comments, which may hold secrets"
                : ""));
  }

  /** Changes a property in each file that has it, since any may be the one that counts. */
  private void set(Map<String, String> values, String home) {
    values.forEach(
        (name, value) -> {
          List<PropertyText> holders =
              properties.values().stream().filter(text -> text.names().contains(name)).toList();
          (holders.isEmpty() ? List.of(Objects.requireNonNull(properties.get(home))) : holders)
              .forEach(text -> text.set(name, value));
        });
  }

  /** Returns the files that set such properties, first the one that sets most. */
  private List<String> sources(Predicate<String> kind) {
    Map<String, Long> counts =
        inForce(kind)
            .map(setting -> setting.location().asRead().file())
            .filter(fileNames::contains)
            .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  private SortedMap<String, String> withOverrides(
      Predicate<String> kind, Map<String, String> values) {
    SortedMap<String, String> all = new TreeMap<>();
    inForce(kind)
        .filter(setting -> !fileNames.contains(setting.location().asRead().file()))
        .forEach(setting -> all.put(setting.name(), setting.value()));
    all.putAll(values);
    all.keySet().removeIf(kind.negate());
    return all;
  }

  private Stream<Setting> inForce(Predicate<String> kind) {
    return scenario.properties().all().stream()
        .filter(
            setting -> kind.test(setting.name()) && SchedulingProperties.includes(setting.name()));
  }
}
