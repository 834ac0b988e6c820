package headroom.models.release;

import headroom.engine.spec.Scenario;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Says which settings advice may offer for a scenario.
 *
 * <p>If the scenario names a release, they are those of that release. If not, they are those that
 * all releases since 3.1.1 have and that do no harm on 2.10, and those that the scenario uses
 * already.
 */
public final class ValidSettings {
  private static final HadoopRelease OLDEST = HadoopRelease.named("2.10");
  private static final HadoopRelease OLDEST_OF_HADOOP_3 = HadoopRelease.named("3.1.1");

  private final Set<ReleaseSetting> valid = EnumSet.noneOf(ReleaseSetting.class);
  private final String lack;

  private ValidSettings(Scenario scenario) {
    boolean stated = scenario.options().find(HadoopRelease.KEY).isPresent();
    HadoopRelease release = HadoopRelease.of(scenario);
    for (ReleaseSetting setting : ReleaseSetting.values()) {
      if (stated ? release.has(setting) : isSafeEverywhere(setting)) {
        valid.add(setting);
      }
    }
    if (!stated) {
      scenario
          .properties()
          .all()
          .forEach(set -> valid.addAll(ReleaseSetting.neededBy(set.name(), set.value())));
    }
    lack =
        stated
            ? "Hadoop " + release + " has no %s, which came with %s"
            : "the scenario has no key 'hadoop', and there is no %s before Hadoop %s";
  }

  public static ValidSettings of(Scenario scenario) {
    return new ValidSettings(scenario);
  }

  /** Returns whether a key, as {@code --set} takes it, may be given that value. */
  public boolean allows(String key, String value) {
    return obstacle(key, value).isEmpty();
  }

  /** Returns whether all of these changes may be made. */
  public boolean allows(Map<String, String> changes) {
    return changes.entrySet().stream().allMatch(each -> allows(each.getKey(), each.getValue()));
  }

  /** Returns why a key may not be given that value, as a clause for the user. */
  public Optional<String> obstacle(String key, String value) {
    return ReleaseSetting.neededBy(key, value).stream()
        .filter(needed -> !valid.contains(needed))
        .findFirst()
        .map(needed -> lack.formatted(needed.title, needed.firstRelease()));
  }

  private static boolean isSafeEverywhere(ReleaseSetting setting) {
    return (setting.elsewhere == ReleaseSetting.Elsewhere.IGNORED ? OLDEST_OF_HADOOP_3 : OLDEST)
        .has(setting);
  }
}
