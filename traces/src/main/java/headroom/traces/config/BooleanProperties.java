package headroom.traces.config;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The scheduling properties that Hadoop reads with {@code Configuration.getBoolean}. */
final class BooleanProperties {
  private static final Pattern NAME =
      Pattern.compile(
          """
          yarn\\..*[._-](
              enabled? | disable_preemption | allow-zero-capacity-sum | enable-size-based-weight
            | fail-on-exceeding-parent-capacity | reservable | reservation-move-on-expiry
            | reservations-continue-look-all-nodes | allow-non-exclusive-allocation
            | observe_only | conservative-drf | based_on_reserved_containers
            | allow-move-reservation | rack-locality-full-reset | container\\.allocation
            | strict-resource-usage )
          | yarn\\.scheduler\\.fair\\.(
              assignmultiple | dynamic\\.max\\.assign | sizebasedweight | preemption
            | am\\.preemption.* | allow-undeclared-pools | user-as-default-queue )
          """,
          Pattern.COMMENTS);
  private static final Pattern VALUE = Pattern.compile("(?i)\\s*(true|false)\\s*");

  private BooleanProperties() {}

  /** Leaves out those that are neither true nor false, which then have their defaults. */
  static Settings withoutInvalid(Settings properties, Warnings warnings) {
    List<Setting> valid = new ArrayList<>();
    for (Setting property : properties.all()) {
      if (NAME.matcher(property.name()).matches()
          && SchedulingProperties.includes(property.name())
          && !VALUE.matcher(property.value()).matches()) {
        warnings.add(
            property.location(),
            property.name() + " is neither true nor false, so its default applies, as in Hadoop");
      } else {
        valid.add(property);
      }
    }
    return Settings.of(valid);
  }
}
