package headroom.engine.waits;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A setting that enters a limit.
 *
 * @param location null for a default that nobody set
 */
public record Source(String property, String value, @Nullable Location location) {
  public static Source of(Setting setting) {
    return new Source(setting.name(), setting.value().strip(), setting.location());
  }

  /** Returns the first of the properties that is set, or else the first with its default. */
  public static Source firstSet(Settings settings, String fallback, String... properties) {
    return Arrays.stream(properties)
        .flatMap(name -> settings.find(name).stream())
        .findFirst()
        .map(Source::of)
        .orElse(new Source(properties[0], fallback, null));
  }
}
