package headroom.traces.init;

import headroom.engine.api.Plugins;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Units;
import headroom.engine.input.Warnings;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Size;
import headroom.traces.importers.AssumedSizes;
import headroom.traces.importers.ImportOptions;
import headroom.traces.importers.ImportReport;
import headroom.traces.importers.Importer;
import headroom.traces.io.AtomicFile;
import headroom.traces.io.FileErrors;
import headroom.traces.io.InputLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a commented, runnable scenario from a cluster's configuration, nodes and history. */
public final class Initializer {
  static final String WORKLOAD = "workload.jsonl";

  private static final String SCENARIO = "scenario.yaml";
  private static final long DEFAULT_NODE_VCORES = 8;
  private static final int MOST_QUEUES_CHECKED = 20;

  private final InitRequest request;
  private final Warnings warnings;
  private final ClusterConfig config;
  private final List<NodeGroup> nodes;

  /** Those beyond memory and vcores that the nodes or the history name. */
  private final Set<String> resources = new TreeSet<>();

  private final boolean booksOnlyMemory;
  private final List<Setting> versions = new ArrayList<>();

  private Initializer(InitRequest request, Warnings warnings) {
    this.request = request;
    this.warnings = warnings;
    config = new ClusterConfig(request.conf(), warnings);
    long nodeVcores = config.properties().intValue("yarn.nodemanager.resource.cpu-vcores", -1);
    NodeDump.DumpedNodes dump =
        NodeDump.read(request.nodes(), nodeVcores > 0 ? nodeVcores : DEFAULT_NODE_VCORES, warnings);
    List<NodeGroup> dumped = dump.groups();
    versions.addAll(dump.versions());
    dumped.forEach(group -> resources.addAll(group.size().milliOthers().keySet()));
    booksOnlyMemory = config.settleCalculator(resources);
    double coresPerVcore = coresPerVcore(config.properties());
    nodes = dumped.stream().map(group -> settled(group, coresPerVcore)).toList();
  }

  /**
   * Only a NodeManager that works out its own vcores tells its cores. Inverts {@code
   * NodeManagerHardwareUtils.getVCores}, which takes a percentage of them and multiplies it.
   */
  private static double coresPerVcore(Settings properties) {
    String prefix = "yarn.nodemanager.resource.";
    if (properties.intValue(prefix + "cpu-vcores", -1) != -1
        || !properties.text(prefix + "detect-hardware-capabilities", "").equalsIgnoreCase("true")) {
      return 1;
    }
    double share =
        Math.min(100, properties.intValue(prefix + "percentage-physical-cpu-limit", 100)) / 100.0;
    double vcoresPerCore = share * properties.floatValue(prefix + "pcores-vcores-multiplier", 1);
    return vcoresPerCore > 0 ? 1 / vcoresPerCore : 1;
  }

  private NodeGroup settled(NodeGroup group, double coresPerVcore) {
    long milliVcores = group.size().milliVcores();
    Size size =
        booksOnlyMemory ? new Size(group.size().memoryMb(), milliVcores, Map.of()) : group.size();
    long wholeCores = Math.max(1, Math.round((double) milliVcores * coresPerVcore / Size.MILLI));
    return new NodeGroup(
        group.name(),
        group.count(),
        size,
        coresPerVcore == 1 ? null : Math.min(wholeCores, InputLimits.VCORES) * Size.MILLI,
        group.label(),
        group.joinMs(),
        group.leaveMs(),
        group.location());
  }

  /** Writes all of the scenario's files, or none. */
  public static InitResult run(InitRequest request, Plugins plugins, Warnings warnings) {
    Initializer initializer = new Initializer(request, warnings);
    try {
      initializer.refuseConfFolderAsOut();
      initializer.refuseToReplaceInputs();
      try (StagedFiles staged = new StagedFiles(request.out())) {
        return initializer.write(staged, plugins);
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(request.out(), e);
    }
  }

  private void refuseConfFolderAsOut() throws IOException {
    for (Path conf : request.conf()) {
      Path folder = Files.isDirectory(conf) ? conf : conf.toAbsolutePath().resolveSibling("");
      if (Files.exists(request.out()) && Files.isSameFile(folder, request.out())) {
        throw new InputException(
            Location.of("--out"),
            "this folder holds the cluster's own configuration, which would be overwritten",
            "choose another folder");
      }
    }
  }

  /** Not even --force replaces these. */
  private void refuseToReplaceInputs() {
    List<String> names = new ArrayList<>(config.files().keySet());
    names.addAll(List.of(SCENARIO, WORKLOAD));
    for (Path input :
        Stream.concat(request.history().stream(), Stream.of(request.nodes())).toList()) {
      if (Files.exists(input)) {
        names.forEach(name -> AtomicFile.refuseToReplace(input, request.out().resolve(name)));
      }
    }
  }

  private InitResult write(StagedFiles staged, Plugins plugins) throws IOException {
    ImportReport history = null;
    if (!request.history().isEmpty()) {
      history = importHistory(plugins, staged.add(WORKLOAD));
      warnOfLacks(history);
      Optional.ofNullable(history.hadoop()).ifPresent(logged -> versions.add(0, logged));
    }
    if (booksOnlyMemory) {
      config.undeclare(resources);
    } else {
      config.declare(resources);
    }
    Optional<Setting> release =
        request.release().apply(versions, config.asScenario(nodes, Settings.NONE));
    Map<String, String> files = config.files();
    files.forEach((name, text) -> AtomicFile.write(staged.add(name), text));
    AtomicFile.write(
        staged.add(SCENARIO),
        ScenarioText.of(config.scheduler(), release, files.keySet(), nodes, history));
    List<String> written = staged.commit(request.overwrite());
    return new InitResult(
        request.out().resolve(SCENARIO),
        config.asScenario(nodes, Settings.of(release.stream().toList())),
        written,
        history);
  }

  /** Only an import tells which resources the history names, so dropping them takes another. */
  private ImportReport importHistory(Plugins plugins, Path workload) {
    ImportReport history = importHistory(plugins, workload, bounds());
    resources.addAll(history.resources());
    if (!booksOnlyMemory || history.resources().isEmpty()) {
      return history;
    }
    List<Setting> defaults = new ArrayList<>(bounds());
    defaults.add(new Setting("drop-resource", String.join(",", resources), Location.of("--conf")));
    return importHistory(plugins, workload, defaults);
  }

  private ImportReport importHistory(Plugins plugins, Path workload, List<Setting> defaults) {
    return new Importer(plugins, ImportOptions.of(request.importOptions()).over(defaults))
        .run(request.history(), workload);
  }

  /** Tasks that an importer makes up must be ones that this cluster would grant. */
  private List<Setting> bounds() {
    long minimumMb = allocation("minimum-allocation-mb", AssumedSizes.MINIMUM_MB);
    minimumMb = minimumMb > 0 ? minimumMb : AssumedSizes.MINIMUM_MB;
    return List.of(
        bound("min-allocation", Math.min(minimumMb, maximumMb())),
        bound("max-allocation", maximumMb()),
        bound("max-vcores", maximumVcores()));
  }

  private static Setting bound(String option, long value) {
    return new Setting(option, Long.toString(Math.max(1, value)), Location.of("--conf"));
  }

  private long maximumMb() {
    long configured = allocation("maximum-allocation-mb", AssumedSizes.MAXIMUM_MB);
    return Math.min(configured, largest(Size::memoryMb));
  }

  private long maximumVcores() {
    long configured = allocation("maximum-allocation-vcores", AssumedSizes.MAXIMUM_VCORES);
    return Math.min(configured, largest(Size::milliVcores) / Size.MILLI);
  }

  private long allocation(String bound, long byDefault) {
    return config.properties().longValue("yarn.scheduler." + bound, byDefault);
  }

  private long largest(ToLongFunction<Size> resource) {
    return nodes.stream().map(NodeGroup::size).mapToLong(resource).max().orElseThrow();
  }

  /** Warns of the queues, sizes and labels that the history has and the cluster lacks. */
  private void warnOfLacks(ImportReport history) {
    Location at = Location.of(request.history().get(0).toString());
    String noQueue =
        "the configuration has no queue '%1$s', so its applications (%2$s) are rejected unless a"
            + " rule places them; add --map-queue '%1$s=QUEUE'";
    history.queues().entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_QUEUES_CHECKED)
        .filter(queue -> !config.mayHaveQueue(queue.getKey()))
        .forEach(queue -> warnings.add(at, noQueue.formatted(queue.getKey(), queue.getValue())));
    if (history.largestMemoryMb() > maximumMb() || history.largestVcores() > maximumVcores()) {
      String asked = Units.formatMb(history.largestMemoryMb()) + " and " + history.largestVcores();
      String allowed = Units.formatMb(maximumMb()) + " and " + maximumVcores();
      String tooLarge =
          "containers ask for up to %s vcores, but the maximum allocation and the nodes allow %s;"
              + " such applications fail";
      warnings.add(at, tooLarge.formatted(asked, allowed));
    }
    Set<String> labels = nodes.stream().map(NodeGroup::label).collect(Collectors.toSet());
    for (String label : history.labels()) {
      if (!labels.contains(label)) {
        warnings.add(
            at, "applications ask for the label '" + label + "', which no running node has");
      }
    }
    if (config.scheduler().equals("capacity") && !labels.contains("")) {
      warnings.add(
          Location.of(request.nodes().toString()),
          "every node has a label, so work without one waits for ever unless its queue has a"
              + " default label or you list non_exclusive_labels");
    }
  }
}
