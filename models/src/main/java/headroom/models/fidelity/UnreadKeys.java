package headroom.models.fidelity;

import headroom.engine.conf.ConfKey;
import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Spelling;
import headroom.engine.input.Warnings;
import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.Scenario;
import headroom.models.apps.AppOverrides;
import headroom.models.fair.config.Element;
import headroom.models.yarn.access.UserGroups;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds out whether anything in a run reads a key that {@code --set} or {@code --vary} gave. */
public final class UnreadKeys {
  private static final String MESOS = "mesos";
  private static final String MESOS_CONF = "mesos.conf.";
  private static final String CALCULATOR = "yarn.scheduler.capacity.resource-calculator";
  private static final List<String> OF_CAPACITY = List.of("calculator", "limit-rules");
  private static final List<String> OF_YARN =
      List.of("hadoop", "pacing", "placement", "config", "non_exclusive_labels");

  /** Hadoop's properties whose part a key of the scenario plays. */
  private static final Map<String, String> REPLACED =
      Map.of(
          "yarn.nodemanager.resource.memory-mb", "nodes.GROUP.memory",
          "yarn.nodemanager.resource.cpu-vcores", "nodes.GROUP.vcores",
          "yarn.resourcemanager.scheduler.class", "scheduler",
          "yarn.scheduler.fair.allocation.file", "config");

  private final Scenario scenario;
  private final String scheduler;
  private final Setting override;
  private final String key;

  private UnreadKeys(Scenario scenario, Setting override) {
    this.scenario = scenario;
    this.override = override;
    scheduler = scenario.scheduler().value();
    key = override.name();
  }

  /** Returns the error for an override of the scenario, if nothing reads it. */
  public static Optional<InputException> check(Scenario scenario, Setting override) {
    return new UnreadKeys(scenario, override).check();
  }

  private Optional<InputException> check() {
    boolean mesos = scheduler.equals(MESOS);
    var ignored = new IgnoredInput(scenario, scheduler, new Warnings());
    Optional<String> appProperty =
        key.startsWith(MESOS_CONF) ? Optional.empty() : AppOverrides.property(key);
    if (appProperty.isPresent()) {
      return checkAppProperty(appProperty.get(), mesos);
    }
    if (key.startsWith("nodes.")
        || key.startsWith("autoscaling.")
        || GrowthKey.isScoped(key)
        || (ignored.isPlugIn() && !mesos)) {
      return Optional.empty();
    }
    if (key.startsWith(MESOS + ".")) {
      return mesos ? checkMesosConf() : ofAnotherScheduler();
    }
    if (!key.contains(".")) {
      boolean unread =
          OF_CAPACITY.contains(key)
              ? !scheduler.equals("capacity")
              : mesos && OF_YARN.contains(key);
      return unread ? ofAnotherScheduler() : Optional.empty();
    }
    if (mesos) {
      return key.startsWith("yarn.") ? ofAnotherScheduler() : unknown(List.of());
    }
    return ignored.includes(override) ? ofAnotherScheduler() : checkProperty();
  }

  private Optional<InputException> checkAppProperty(String property, boolean mesos) {
    if (!ConfKey.isModelled(property)) {
      String queuePart = key.substring(0, key.length() - property.length());
      return unknown(ConfKey.PROPERTIES.stream().map(queuePart::concat).toList());
    }
    boolean ofMesos =
        property.startsWith("spark.mesos.") || property.equals(ConfKey.CORES_MAX.property());
    return (mesos ? ConfKey.isOnlyForYarn(property) : ofMesos)
        ? ofAnotherScheduler()
        : Optional.empty();
  }

  private Optional<InputException> checkMesosConf() {
    return !key.startsWith(MESOS_CONF) || ConfKey.isModelled(key.substring(MESOS_CONF.length()))
        ? Optional.empty()
        : unknown(mesosConfKeys());
  }

  private Optional<InputException> checkProperty() {
    if (key.startsWith(Element.PREFIX)) {
      List<String> keys = Element.keysBeside(key);
      return keys.contains(key) ? Optional.empty() : unknown(keys);
    }
    if (key.equals(UserGroups.MAPPING)) {
      return Optional.empty();
    }
    if (REPLACED.containsKey(key)) {
      return refusal("nothing reads", "set '" + REPLACED.get(key) + "' instead");
    }
    if (key.equals(CALCULATOR) && scenario.options().find("calculator").isPresent()) {
      return refusal("the scenario's 'calculator' overrules", "set 'calculator' instead");
    }
    PropertyMatch match = new Fidelity(scenario, scheduler).lookUp(key);
    if (match instanceof PropertyMatch.NoSuchQueue missing) {
      return refusal(
          "there is no queue " + missing.path() + " to read",
          missing
              .nearestPath()
              .map(path -> "did you mean '" + key.replace(missing.path(), path) + "'?")
              .orElse("list the queue in its parent's 'queues'"));
    }
    if (match instanceof PropertyMatch.Unknown unknown && unknown.nearestName().isPresent()) {
      return refusal("nothing reads", "did you mean '" + unknown.nearestName().get() + "'?");
    }
    return match instanceof PropertyMatch.Known ? Optional.empty() : unknown(List.of());
  }

  private Optional<InputException> ofAnotherScheduler() {
    return refusal(
        "the scheduler '" + scheduler + "' does not read",
        scheduler.equals("fair") && key.equals("calculator")
            ? "set " + Element.PREFIX + "defaultQueueSchedulingPolicy to fair or drf"
            : "leave it out, or set 'scheduler' too");
  }

  /** Names the nearest of these keys or, without any, of all that this scheduler has. */
  private Optional<InputException> unknown(List<String> candidates) {
    List<String> keys = candidates.isEmpty() ? allKeys() : candidates;
    String firstPart = key.substring(0, key.indexOf('.'));
    Comparator<String> byEdits =
        Comparator.comparing(known -> LevenshteinDistance.getDefaultInstance().apply(key, known));
    String nearest =
        keys.contains(firstPart)
            ? firstPart
            : Spelling.nearest(MESOS_CONF + key, keys).orElse(Collections.min(keys, byEdits));
    return refusal("nothing reads", "leave it out; the nearest key is '" + nearest + "'");
  }

  private List<String> allKeys() {
    List<String> keys = new ArrayList<>(List.of("growth", "seed", "until", "sample", "workload"));
    scenario.nodes().forEach(group -> keys.add("nodes." + group.name() + ".count"));
    if (scheduler.equals(MESOS)) {
      keys.addAll(mesosConfKeys());
      return keys;
    }
    PropertySection own = scheduler.equals("fair") ? PropertyTable.FAIR : PropertyTable.CAPACITY;
    for (PropertySection section : List.of(PropertyTable.ALL, own)) {
      section.plainKeys().forEach(plain -> keys.add(section.prefix + plain));
    }
    return keys;
  }

  private static List<String> mesosConfKeys() {
    return ConfKey.PROPERTIES.stream().map(MESOS_CONF::concat).toList();
  }

  private Optional<InputException> refusal(String opening, String remedy) {
    return Optional.of(
        new InputException(override.location(), opening + " the key '" + key + "'", remedy));
  }
}
