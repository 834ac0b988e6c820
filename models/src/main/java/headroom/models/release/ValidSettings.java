package headroom.models.release;

import headroom.engine.spec.Scenario;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Says which settings advice may offer for a scenario.
 *
 * <p>If the scenario names a release, they are those of that release. If not, they are those that
 * all releases since 3.1.1 have and that do no harm on 2.10, and those that the scenario's own
 * files use already.
 */
public final class ValidSettings {
  private static final HadoopRelease OLDEST = HadoopRelease.named("2.10");
  private static final HadoopRelease OLDEST_OF_HADOOP_3 = HadoopRelease.named("3.1.1");

  private final Scenario scenario;
  private final @Nullable HadoopRelease stated;

  /** Filled when asked, since a scenario may have a great many properties. */
  private final Map<ReleaseSetting, Boolean> valid = new ConcurrentHashMap<>();

  private ValidSettings(Scenario scenario) {
    this.scenario = scenario;
    stated = scenario.options().find(HadoopRelease.KEY).map(HadoopRelease::parse).orElse(null);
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
    String lack =
        stated != null
            ? "Hadoop " + stated + " has no %s, which came with %s"
            : "the scenario has no key 'hadoop', and there is no %s before Hadoop %s";
    return ReleaseSetting.neededBy(key, value).stream()
        .filter(
            needed -> !valid.computeIfAbsent(needed, this::isValid) && !isOverridden(key, needed))
        .findFirst()
        .map(needed -> lack.formatted(needed.title, needed.firstRelease()));
  }

  /** Another value for a key that the user has overridden so asks nothing new of their release. */
  private boolean isOverridden(String key, ReleaseSetting setting) {
    return stated == null
        && scenario
            .properties()
            .find(key)
            .filter(set -> setting.matches(key, set.value()))
            .isPresent();
  }

  private boolean isValid(ReleaseSetting setting) {
    if (stated != null) {
      return stated.has(setting);
    }
    boolean safe =
        switch (setting.elsewhere) {
          case LIMITS_ONLY_MASTERS -> true;
          case IGNORED -> OLDEST_OF_HADOOP_3.has(setting);
          case REJECTS_APPLICATIONS, FAILS_TO_START -> OLDEST.has(setting);
        };
    return safe
        || scenario.withoutOverrides().properties().all().stream()
            .anyMatch(set -> setting.matches(set.name(), set.value()));
  }
}
