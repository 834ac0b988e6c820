package headroom.traces.init;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.traces.config.CopiedSettings;
import headroom.traces.config.HadoopFiles;
import headroom.traces.config.JsonMappingRules;
import headroom.traces.config.SchedulingProperties;
import headroom.traces.io.FileErrors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cluster's configuration, and the part of it that a scenario needs. */
final class ClusterConfig {
  private static final String CAPACITY = "yarn.scheduler.capacity.";
  private static final String FAIR = "yarn.scheduler.fair.";
  private static final String ALLOCATION_FILE = FAIR + "allocation.file";
  private static final String TYPES = "yarn.resource-types";
  private static final String CALCULATOR = CAPACITY + "resource-calculator";
  private static final String CALCULATORS = "org.apache.hadoop.yarn.util.resource.";
  private static final String DEFAULT_CALCULATOR = CALCULATORS + "DefaultResourceCalculator";

  private final Location location;
  private final Warnings warnings;
  private final @Nullable SettingTree allocations;
  private final String scheduler;
  private final List<Setting> misplaced;
  private final boolean hasOwnQueues;
  private Settings properties;

  ClusterConfig(List<Path> paths, Warnings warnings) {
    this.location = Location.of(paths.get(0).toString());
    this.warnings = warnings;
    List<Path> files = new ArrayList<>();
    paths.forEach(path -> files.addAll(ConfFolder.files(path, warnings)));
    HadoopFiles config = ConfFolder.read(files);
    config.warnings().forEach(warnings::add);
    misplaced = config.misplaced();
    Path folder = files.get(files.size() - 1).resolveSibling("");
    properties = config.properties(List.of(), warnings);
    // The path is the cluster's own, so only its last part can be looked for here.
    allocations =
        properties
            .find(ALLOCATION_FILE)
            .map(name -> folder.resolve(String.valueOf(FileErrors.path(name).getFileName())))
            .filter(Files::isRegularFile)
            .map(file -> ConfFolder.read(List.of(file)).allocations())
            .orElse(config.allocations());
    scheduler = chooseScheduler();
    hasOwnQueues = !properties.startingWith(CAPACITY + "root.").isEmpty();
    if (scheduler.equals("capacity")) {
      properties = JsonMappingRules.inlined(properties, folder, new HashMap<>());
      addDefaultQueue();
    } else if (scheduler.equals("fair") && allocations == null) {
      warnings.add(
          location,
          "there is no allocation file, so the Fair Scheduler's defaults apply; give it with"
              + " another --conf");
    }
  }

  private String chooseScheduler() {
    String type = properties.text("yarn.resourcemanager.scheduler.class", "");
    for (String known : List.of("Capacity", "Fair", "Fifo")) {
      if (type.contains(known + "Scheduler")) {
        return known.toLowerCase(Locale.ROOT);
      }
    }
    String guess =
        allocations != null && properties.startingWith(CAPACITY).isEmpty() ? "fair" : "capacity";
    if (!type.isEmpty() || guess.equals("fair")) {
      warnings.add(
          location,
          "yarn.resourcemanager.scheduler.class names none of Hadoop's schedulers; going by the"
              + " files, the scenario says "
              + guess);
    }
    return guess;
  }

  private void addDefaultQueue() {
    if (!hasOwnQueues) {
      warnings.add(
          location,
          "there is no capacity-scheduler.xml, so the scenario has the one queue 'default'");
      set(CAPACITY + "root.queues", "default");
      set(CAPACITY + "root.default.capacity", "100");
    }
  }

  private void set(String name, String value) {
    properties = properties.with(List.of(new Setting(name, value, Location.of("headroom init"))));
  }

  String scheduler() {
    return scheduler;
  }

  Settings properties() {
    return properties;
  }

  /** Returns the scenario that would list the cluster's own files, with all their properties. */
  Scenario asScenario(List<NodeGroup> nodes, Settings options) {
    return new Scenario(
        new Setting("scheduler", scheduler, location),
        Settings.of(misplaced).with(properties.all()),
        allocations,
        null,
        options,
        nodes,
        Set.of(),
        List.of(),
        Scenario.NEVER,
        Scenario.NEVER);
  }

  /**
   * Returns whether the cluster books nothing but memory, by the default calculator. If its nodes
   * have other resources and the files do not show that it ran so, the dominant one is set.
   */
  boolean settleCalculator(Set<String> ofNodes) {
    if (!scheduler.equals("capacity")
        || !properties.text(CALCULATOR, DEFAULT_CALCULATOR).equals(DEFAULT_CALCULATOR)) {
      return false;
    }
    // Hadoop 2.10 starts with such files, where later releases refuse to.
    if (ofNodes.isEmpty() || (hasOwnQueues && !declaredTypes().isEmpty())) {
      return true;
    }
    warnings.add(
        location,
        "nodes have "
            + String.join(", ", ofNodes)
            + ", with which Hadoop 3.5 starts only under the DominantResourceCalculator; the files"
            + " do not set it, but the scenario's copy does");
    set(CALCULATOR, CALCULATORS + "DominantResourceCalculator");
    return false;
  }

  /** Takes back the declared resources, and says that these and the others are left out. */
  void undeclare(Set<String> others) {
    Set<String> types = declaredTypes();
    types.addAll(others);
    if (!types.isEmpty()) {
      warnings.add(
          properties.find(TYPES).map(Setting::location).orElse(location),
          "the default calculator books only memory, so the scenario leaves out "
              + String.join(", ", types)
              + "; if the cluster has the DominantResourceCalculator, give the file that sets it"
              + " with another --conf");
    }
    properties =
        Settings.of(properties.all().stream().filter(each -> !each.name().equals(TYPES)).toList());
  }

  /** Declares the resources that nodes or applications name, since a run needs them declared. */
  void declare(Set<String> resources) {
    Set<String> types = declaredTypes();
    if (types.addAll(resources)) {
      String needed = String.join(", ", resources);
      warnings.add(
          location, TYPES + " does not list all of " + needed + "; the scenario's copy does");
      set(TYPES, String.join(",", types));
    }
  }

  private Set<String> declaredTypes() {
    return new LinkedHashSet<>(properties.find(TYPES).map(Setting::asList).orElse(List.of()));
  }

  /** Returns whether a submission to a queue of that name or path could be accepted. */
  boolean mayHaveQueue(String queue) {
    String leaf = queue.substring(queue.lastIndexOf('.') + 1);
    for (Setting property : properties.startingWith(CAPACITY)) {
      boolean listsIt = property.name().endsWith(".queues") && property.asList().contains(leaf);
      boolean isSwitch = property.name().contains(".auto-") && property.name().endsWith(".enabled");
      if (listsIt || (isSwitch && property.value().strip().equalsIgnoreCase("true"))) {
        return true;
      }
    }
    return !scheduler.equals("capacity");
  }

  /** Returns the text of each file to write, by name, in the order in which they are read. */
  Map<String, String> files() {
    List<Setting> needed = properties.all().stream().filter(each -> isNeeded(each.name())).toList();
    Map<String, String> texts = new LinkedHashMap<>();
    for (String file : List.of("yarn-site.xml", "resource-types.xml", "capacity-scheduler.xml")) {
      List<Setting> own = needed.stream().filter(each -> fileOf(each.name()).equals(file)).toList();
      if (!own.isEmpty()) {
        texts.put(file, XmlText.ofProperties(own) + CopiedSettings.trailer(own));
      }
    }
    if (scheduler.equals("fair") && allocations != null) {
      texts.put(
          "fair-scheduler.xml", XmlText.of(allocations) + CopiedSettings.trailer(allocations));
    }
    return texts;
  }

  private boolean isNeeded(String name) {
    return SchedulingProperties.includes(name)
        && !name.equals(ALLOCATION_FILE)
        && !name.equals(JsonMappingRules.FILE)
        && (scheduler.equals("capacity") || !name.startsWith(CAPACITY))
        && (scheduler.equals("fair") || !name.startsWith(FAIR));
  }

  private static String fileOf(String property) {
    if (property.startsWith(CAPACITY)) {
      return "capacity-scheduler.xml";
    }
    return property.startsWith(TYPES) ? "resource-types.xml" : "yarn-site.xml";
  }
}
