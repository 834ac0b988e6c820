package headroom.models.fidelity;

import static headroom.models.fidelity.PropertyTable.ALL;
import static headroom.models.fidelity.PropertyTable.CAPACITY;
import static headroom.models.fidelity.PropertyTable.FAIR;
import static headroom.models.fidelity.PropertyTable.MONITORS;

import headroom.engine.input.Setting;
import headroom.engine.input.Spelling;
import headroom.engine.input.Warnings;
import headroom.engine.spec.Scenario;
import headroom.models.release.AbsentSettings;
import headroom.models.release.HadoopRelease;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Warns of what a scenario sets and a run under one of YARN's schedulers will not follow. */
public final class Fidelity {
  /**
   * Every property under these concerns scheduling, so one that is not in the table is a mistake.
   */
  private static final List<String> SCHEDULING_PREFIXES =
      List.of("yarn.scheduler.", "yarn.resourcemanager.scheduler.");

  private static final List<PropertySection> OWN_PREFIX = List.of(CAPACITY, MONITORS, FAIR);

  private static final LevenshteinDistance SLIP = new LevenshteinDistance(2);

  private final Scenario scenario;
  private final String scheduler;
  private final CapacityKeys capacityKeys;

  /** The properties of which the same is to be said, by the words for one and for several. */
  private final Map<Remark, List<Setting>> remarks = new LinkedHashMap<>();

  private record Remark(String ofOne, String ofSeveral, String rest) {}

  Fidelity(Scenario scenario, String scheduler) {
    this.scenario = scenario;
    this.scheduler = scheduler;
    capacityKeys = new CapacityKeys(scenario.properties());
  }

  /** Adds the warnings for a run, and returns the scenario as its release of Hadoop reads it. */
  public static Scenario screen(Scenario written, Warnings warnings) {
    String scheduler = written.scheduler().value().strip().toLowerCase(Locale.ROOT);
    var ignored = new IgnoredInput(written, scheduler, warnings);
    ignored.warn();
    ReleaseGap.warn(written, warnings);
    Scenario scenario =
        new AbsentSettings(HadoopRelease.of(written), warnings)
            .removeIgnored(written, setting -> !ignored.includes(setting));
    var fidelity = new Fidelity(scenario, scheduler);
    for (Setting setting : scenario.properties().all()) {
      if (!ignored.includes(setting)) {
        fidelity.check(setting);
      }
    }
    fidelity.remarks.forEach(
        (remark, settings) ->
            warnings.add(
                settings.get(0).location(),
                names(settings)
                    + " "
                    + (settings.size() == 1 ? remark.ofOne : remark.ofSeveral)
                    + remark.rest));
    return scenario;
  }

  private void check(Setting setting) {
    PropertyMatch match = lookUp(setting.name());
    if (match instanceof PropertyMatch.Known known
        && known.row().needsWarning(setting)
        && !hasStandIn(known.row())) {
      remark(
          setting,
          "is",
          "are",
          " " + known.row().level().label + ": " + known.row().reason().replace('`', '\''));
    } else if (match instanceof PropertyMatch.NoSuchQueue missing) {
      remark(
          setting,
          "has",
          "have",
          " no effect: there is no queue " + missing.path() + suggestion(missing.nearestPath()));
    } else if (match instanceof PropertyMatch.Unknown unknown) {
      remark(
          setting,
          "is not a property",
          "are not properties",
          " of Hadoop 3.5.0, and so without effect" + suggestion(unknown.nearestName()));
    }
  }

  /** Returns null for a property that has nothing to do with scheduling. */
  @Nullable PropertyMatch lookUp(String name) {
    for (PropertySection section : OWN_PREFIX) {
      if (name.startsWith(section.prefix)) {
        return lookUp(section, name.substring(section.prefix.length()));
      }
    }
    PropertyRow row =
        name.startsWith(ALL.prefix) ? ALL.find(name.substring(ALL.prefix.length())) : null;
    if (row != null) {
      return new PropertyMatch.Known(row);
    }
    boolean aboutScheduling = SCHEDULING_PREFIXES.stream().anyMatch(name::startsWith);
    boolean mayMisspellScheduler = name.startsWith(ALL.prefix) && name.contains("sch");
    if (!aboutScheduling && !mayMisspellScheduler) {
      return slipOf(name).map(right -> new PropertyMatch.Unknown(Optional.of(right))).orElse(null);
    }
    Optional<String> nearest =
        ALL.nearest(name.substring(ALL.prefix.length()))
            .map(ALL.prefix::concat)
            .or(() -> withPrefixMended(name));
    return aboutScheduling || nearest.isPresent() ? new PropertyMatch.Unknown(nearest) : null;
  }

  /** Outside the schedulers' prefixes most names are right, so only a near miss counts. */
  private static Optional<String> slipOf(String name) {
    return Stream.of(ALL, MONITORS)
        .flatMap(section -> section.plainKeys().stream().map(section.prefix::concat))
        .filter(right -> SLIP.apply(name, right) >= 0)
        .findFirst();
  }

  private PropertyMatch lookUp(PropertySection section, String key) {
    if (section == CAPACITY) {
      return capacityKeys.lookUp(key);
    }
    PropertyRow row = section.find(key);
    return row != null
        ? new PropertyMatch.Known(row)
        : new PropertyMatch.Unknown(section.nearest(key).map(section.prefix::concat));
  }

  /**
   * Returns the name that a key has under its scheduler's prefix, where that is misspelt or left
   * out.
   */
  private Optional<String> withPrefixMended(String name) {
    String[] words = name.split("\\.", 4);
    if (words.length < 3 || Spelling.nearest(words[1], List.of("scheduler")).isEmpty()) {
      return Optional.empty();
    }
    PropertySection section = scheduler.equals("fair") ? FAIR : CAPACITY;
    return Stream.of(name.split("\\.", 3)[2], words[words.length - 1])
        .filter(key -> lookUp(section, key) instanceof PropertyMatch.Known)
        .findFirst()
        .map(section.prefix::concat);
  }

  private boolean hasStandIn(PropertyRow row) {
    return row.reason().equals(PropertyTable.OFF_HEARTBEAT)
        && scenario.options().text("pacing", "").equalsIgnoreCase("continuous");
  }

  private void remark(Setting setting, String ofOne, String ofSeveral, String rest) {
    remarks
        .computeIfAbsent(new Remark(ofOne, ofSeveral, rest), unused -> new ArrayList<>())
        .add(setting);
  }

  private static String names(List<Setting> settings) {
    return settings.stream().map(Setting::name).collect(Collectors.joining(", "));
  }

  private static String suggestion(Optional<String> nearest) {
    return nearest.map(name -> "; did you mean " + name + "?").orElse("");
  }
}
