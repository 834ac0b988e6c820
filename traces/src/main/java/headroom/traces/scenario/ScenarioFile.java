package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.scaling.Autoscaling;
import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.TimingShift;
import headroom.engine.work.ContentionSettings;
import headroom.traces.config.HadoopFiles;
import headroom.traces.config.JsonMappingRules;
import headroom.traces.io.Amounts;
import headroom.traces.io.FileErrors;
import headroom.traces.io.InputLimits;
import headroom.traces.io.TextInput;
import headroom.traces.io.Trees;
import headroom.traces.io.YamlMapping;
import headroom.traces.io.YamlTree;
import headroom.traces.policy.PolicyFile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A scenario as written. It is read once; threads may then resolve any number of variants. */
public final class ScenarioFile {
  private static final List<String> OPTIONS =
      List.of(
          "hadoop",
          "calculator",
          "limit-rules",
          "pacing",
          "placement",
          GrowthKey.MORE_JOBS.key(),
          GrowthKey.LARGER_JOBS.key(),
          "seed",
          "resample",
          "resize",
          "estimated-shape",
          ContentionSettings.CONTENTION,
          ContentionSettings.ASSUMED_CPU,
          TimingShift.OPTION,
          "sample");
  static final List<String> KEYS =
      Stream.concat(
              Stream.of(
                  "format_version",
                  "scheduler",
                  "config",
                  "set",
                  "nodes",
                  "autoscaling",
                  "non_exclusive_labels",
                  "workload",
                  "sample",
                  "until",
                  "reservations",
                  "mesos"),
              OPTIONS.stream())
          .distinct()
          .toList();
  private static final long DEFAULT_SAMPLE_MS = 10_000;

  private final Path folder;
  private final SettingTree tree;
  private final String digest;
  private final Map<List<String>, HadoopFiles> configsByNames = new ConcurrentHashMap<>();

  private final Map<String, PolicyFile> policiesByName = new ConcurrentHashMap<>();

  private ScenarioFile(Path folder, SettingTree tree, String digest) {
    this.folder = folder;
    this.tree = tree;
    this.digest = digest;
  }

  /** Reads a scenario, or the {@code scenario.yaml} of a folder. */
  public static ScenarioFile read(Path path) {
    Path file = fileOf(path);
    String name = String.valueOf(file.getFileName());
    return of(TextInput.raw(file, file.toString()), name, file.resolveSibling(""));
  }

  /** Returns the file that {@link #read} reads for a path. */
  public static Path fileOf(Path path) {
    return Files.isDirectory(path) ? path.resolve("scenario.yaml") : path;
  }

  /** Reads a scenario from text. Messages call it {@code name}; its paths start at the folder. */
  public static ScenarioFile parse(String yaml, String name, Path folder) {
    return of(new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8)), name, folder);
  }

  private static ScenarioFile of(InputStream yaml, String name, Path folder) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    SettingTree tree =
        YamlTree.read(TextInput.text(new DigestInputStream(yaml, digest), name), name);
    InputLimits.checkFormatVersion(tree);
    return new ScenarioFile(folder, tree, Hex.encodeHexString(digest.digest()));
  }

  /** Applies overrides, as {@code --set} gives them, and reads the configuration files. */
  public LoadedScenario resolve(List<Setting> overrides, Warnings warnings) {
    Overrides edited = edited(overrides);
    YamlMapping yaml = mapping(edited.scenario);
    Setting scheduler = lowerCase(yaml.get("scheduler"));
    HadoopFiles config = config(scheduler, yaml);
    config.warnings().forEach(warnings::add);
    List<NodeGroup> stated = NodeGroups.read(yaml);
    SortedMap<String, String> digests = new TreeMap<>(config.digests());
    digests.put(tree.location().file(), digest);
    List<Autoscaling> autoscaling =
        new AutoscalingBlock(yaml, stated, edited.autoscaling)
            .read(name -> policy(name, digests), warnings);
    List<NodeGroup> nodes = StartingSizes.within(autoscaling, stated, warnings);
    Scenario scenario =
        new Scenario(
            scheduler,
            JsonMappingRules.flatten(
                config.properties(edited.properties, warnings), folder, digests),
            config.allocations(),
            yaml.tree("mesos").orElse(null),
            options(yaml),
            nodes,
            autoscaling,
            nonExclusiveLabels(yaml, nodes, warnings),
            Reservations.read(yaml),
            yaml.find("sample").map(Amounts::positiveMs).orElse(DEFAULT_SAMPLE_MS),
            yaml.find("until").map(Amounts::timeMs).orElse(Scenario.NEVER),
            beforeOverrides(overrides));
    Path workload = yaml.find("workload").map(this::pathOf).orElse(null);
    return new LoadedScenario(scenario, workload, Collections.unmodifiableSortedMap(digests));
  }

  /**
   * Returns the cluster that the file describes, on which recorded work is taken to have run. Its
   * own {@code set} counts, except where that changes the nodes that it has just listed.
   */
  private @Nullable Scenario beforeOverrides(List<Setting> overrides) {
    List<SettingTree> entries = mapping(tree).entries("set");
    if (overrides.isEmpty()
        && entries.stream().noneMatch(entry -> entry.name().startsWith("nodes."))) {
      return null;
    }
    Overrides own = new Overrides(tree);
    entries.forEach(own::applyEntry);
    YamlMapping yaml = mapping(own.scenario);
    try {
      Setting scheduler = lowerCase(yaml.get("scheduler"));
      return new Scenario(
          scheduler,
          config(scheduler, yaml).properties(own.properties, new Warnings()),
          null,
          null,
          options(yaml),
          NodeGroups.read(mapping(tree)),
          Set.of(),
          List.of(),
          DEFAULT_SAMPLE_MS,
          Scenario.NEVER);
    } catch (InputException e) {
      // A file that only its overrides complete describes no other cluster than theirs.
      return null;
    }
  }

  /** Returns the scenario's own keys after overrides. Hadoop's properties are left out. */
  public SettingTree withoutProperties(List<Setting> overrides) {
    SettingTree edited = edited(overrides).scenario;
    return Trees.branch(
        edited.name(),
        edited.children().stream()
            .filter(key -> !List.of("set", "config").contains(key.name()))
            .toList(),
        edited.location());
  }

  private Overrides edited(List<Setting> overrides) {
    Overrides edited = new Overrides(tree);
    mapping(tree).entries("set").forEach(edited::applyEntry);
    overrides.forEach(edited::apply);
    return edited;
  }

  static YamlMapping mapping(SettingTree scenario) {
    List<String> keys = new ArrayList<>(KEYS);
    scenario.children().stream()
        .map(SettingTree::name)
        .filter(GrowthKey::isScoped)
        .forEach(keys::add);
    return new YamlMapping(scenario, "a scenario", keys);
  }

  private static Setting lowerCase(Setting name) {
    return new Setting(name.name(), name.value().toLowerCase(Locale.ROOT), name.location());
  }

  private HadoopFiles config(Setting scheduler, YamlMapping yaml) {
    List<Setting> names = scheduler.value().equals("mesos") ? List.of() : yaml.texts("config");
    return configsByNames.computeIfAbsent(
        names.stream().map(Setting::value).toList(), key -> HadoopFiles.read(folder, names));
  }

  private PolicyFile policy(Setting name, Map<String, String> digests) {
    Path path = pathOf(name);
    if (!Files.exists(path)) {
      throw new InputException(
          name.location(),
          "there is no file '" + name.value() + "'",
          "check the path; in a scenario it starts at the scenario's folder");
    }
    PolicyFile file =
        policiesByName.computeIfAbsent(name.value(), key -> PolicyFile.read(path, key));
    digests.put(name.value(), file.digest());
    return file;
  }

  /** A path from the command line may also be meant from the working directory. */
  private Path pathOf(Setting name) {
    Path path = FileErrors.path(name);
    boolean fromFlag = name.location().line() == 0;
    return fromFlag && !Files.exists(folder.resolve(path)) ? path : folder.resolve(path);
  }

  private static Settings options(YamlMapping yaml) {
    return Settings.of(
        yaml.keys().stream()
            .filter(key -> OPTIONS.contains(key) || GrowthKey.isScoped(key))
            .flatMap(key -> yaml.find(key).stream())
            .toList());
  }

  private static Set<String> nonExclusiveLabels(
      YamlMapping yaml, List<NodeGroup> nodes, Warnings warnings) {
    Set<String> labels = new TreeSet<>();
    Set<String> ofNodes = nodes.stream().map(NodeGroup::label).collect(Collectors.toSet());
    for (Setting label : yaml.texts("non_exclusive_labels")) {
      labels.add(label.value());
      if (!ofNodes.contains(label.value())) {
        warnings.add(
            label.location(), "no node has the non-exclusive label '" + label.value() + "'");
      }
    }
    return Collections.unmodifiableSet(labels);
  }
}
