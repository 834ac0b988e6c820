package headroom.engine.conf;

import headroom.engine.input.SettingTree;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Scenario;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of an application's {@code framework}, each with the properties that it reads. */
public enum AppFramework {
  TASKS,
  SPARK("spark.", "headroom.spark."),
  MAPREDUCE("mapreduce.", "yarn.app.mapreduce.", "headroom.mapreduce."),
  TEZ("tez.", "headroom.tez.");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> prefixes;

  AppFramework(String... prefixes) {
    this.prefixes = List.of(prefixes);
  }

  /** Returns the framework of a name in any letter case. */
  public static Optional<AppFramework> named(@Nullable String name) {
    return name == null
        ? Optional.empty()
        : Arrays.stream(values()).filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  /** Returns what decides on an application's containers under YARN. */
  public static AppFramework onYarn(AppSpec app) {
    return named(app.framework())
        .filter(unused -> !ImportMark.MESOS_FRAMEWORK.isOn(app))
        .orElse(TASKS);
  }

  /** Returns an application's framework under a scenario's scheduler. */
  public static AppFramework of(AppSpec app, Scenario scenario) {
    if (!scenario.scheduler().value().equals("mesos")) {
      return onYarn(app);
    }
    Optional<String> byDefault =
        Optional.ofNullable(scenario.mesos())
            .flatMap(mesos -> mesos.child("framework"))
            .map(SettingTree::text);
    return Optional.ofNullable(app.framework())
        .or(() -> byDefault)
        .flatMap(AppFramework::named)
        .orElse(TASKS);
  }

  /** Returns the framework to which a property belongs, whether that is modelled or not. */
  public static Optional<AppFramework> ofProperty(String property) {
    return Arrays.stream(values())
        .filter(each -> each.prefixes.stream().anyMatch(property::startsWith))
        .findFirst();
  }

  /** Returns the word that stands in a workload. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
