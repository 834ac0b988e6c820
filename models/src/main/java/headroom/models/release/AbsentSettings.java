package headroom.models.release;

import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.Scenario;
import headroom.models.release.ReleaseSetting.Elsewhere;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Treats the settings that a release lacks as that release does, and warns of each. */
public final class AbsentSettings {
  private static final int MOST_NAMED = 3;

  private final HadoopRelease release;
  private final Warnings warnings;
  private final List<ReleaseSetting> absent;

  public AbsentSettings(HadoopRelease release, Warnings warnings) {
    this.release = release;
    this.warnings = warnings;
    absent = Arrays.stream(ReleaseSetting.values()).filter(each -> !release.has(each)).toList();
  }

  /** Returns the scenario without those of the scheduler's settings that the release ignores. */
  public Scenario removeIgnored(Scenario scenario, Predicate<Setting> ofScheduler) {
    Map<ReleaseSetting, List<Setting>> ignored = new EnumMap<>(ReleaseSetting.class);
    Predicate<Setting> isKept =
        setting -> {
          Optional<ReleaseSetting> lack =
              lack(setting, true).filter(unused -> ofScheduler.test(setting));
          lack.ifPresent(
              found -> ignored.computeIfAbsent(found, unused -> new ArrayList<>()).add(setting));
          return lack.isEmpty();
        };
    List<Setting> kept = scenario.properties().all().stream().filter(isKept).toList();
    SettingTree file = scenario.allocations();
    SettingTree allocations = file == null ? null : prune(file, "allocations", isKept);
    ignored.forEach(this::warn);
    return ignored.isEmpty() ? scenario : scenario.withConfig(Settings.of(kept), allocations);
  }

  /**
   * Refuses, or warns of, a setting that the release does not ignore. A scheduler calls this where
   * it reads one, since Hadoop does not mind the same value under a key that it never reads.
   */
  public Setting check(Setting setting) {
    ReleaseSetting lack = lack(setting, false).orElse(null);
    if (lack != null && lack.elsewhere == Elsewhere.FAILS_TO_START) {
      throw setting.invalid(
          "is refused: " + describe(lack),
          "write it another way or, if the cluster does run with it, set 'hadoop' to "
              + lack.firstRelease());
    }
    if (lack != null) {
      warn(lack, List.of(setting));
    }
    return setting;
  }

  private Optional<ReleaseSetting> lack(Setting setting, boolean ignored) {
    return absent.stream()
        .filter(each -> (each.elsewhere == Elsewhere.IGNORED) == ignored)
        .filter(each -> each.matches(setting.name(), setting.value()))
        .findFirst();
  }

  /** Gives each element of a queue the key by which {@code --set} knows it. */
  private static SettingTree prune(SettingTree element, String key, Predicate<Setting> isKept) {
    List<SettingTree> children = new ArrayList<>();
    for (SettingTree child : element.children()) {
      String childKey = key + "." + child.attributes().getOrDefault("name", child.name());
      if (child.attributes().containsKey("name")) {
        children.add(prune(child, childKey, isKept));
      } else if (isKept.test(new Setting(childKey, child.text(), child.location()))) {
        children.add(child);
      }
    }
    return new SettingTree(
        element.name(), element.text(), element.attributes(), children, element.location());
  }

  private void warn(ReleaseSetting lack, List<Setting> settings) {
    String names =
        settings.stream().limit(MOST_NAMED).map(Setting::name).collect(Collectors.joining(", "));
    String more =
        settings.size() > MOST_NAMED ? " and " + (settings.size() - MOST_NAMED) + " more" : "";
    warnings.add(settings.get(0).location(), names + more + ": " + describe(lack));
  }

  private String describe(ReleaseSetting lack) {
    return "Hadoop %s has no %s, which came with %s, and %s"
        .formatted(release, lack.title, lack.firstRelease(), lack.elsewhere.effect);
  }
}
