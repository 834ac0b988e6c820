package headroom.models.fair.config;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.models.yarn.syntax.ResourceUnits;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps to which the Fair Scheduler rounds requests up. */
final class Increments {
  private static final Pattern VALUE_AND_UNIT = Pattern.compile("(\\d{1,18}) ?([A-Za-z]*)");

  private Increments() {}

  /** Returns the step of one resource type; 0 leaves its amounts as they are. */
  static long of(Settings properties, ResourceTypes types, int type) {
    String ofType = "yarn.resource-types." + types.names().get(type);
    Optional<Setting> step = properties.find(ofType + ".increment-allocation");
    if (type > Resources.VCORES) {
      return step.map(setting -> inUnit(setting, properties.text(ofType + ".units", "")))
          .orElse(0L);
    }
    boolean memory = type == Resources.MEMORY;
    return step.or(
            () ->
                properties.find(
                    "yarn.scheduler.increment-allocation-" + (memory ? "mb" : "vcores")))
        .map(setting -> positive(setting, inUnit(setting, memory ? ResourceUnits.MEBI : "")))
        .orElse(memory ? 1024L : 1L);
  }

  private static long positive(Setting setting, long step) {
    if (step <= 0) {
      throw setting.invalid("is too small", "write 1 or more");
    }
    return step;
  }

  private static long inUnit(Setting setting, String unit) {
    Matcher text = VALUE_AND_UNIT.matcher(setting.value().strip());
    if (!text.matches() || !ResourceUnits.isKnown(text.group(2))) {
      throw setting.invalid("is not a step", "write a whole number, such as 512");
    }
    long amount = Long.parseLong(text.group(1));
    String written = text.group(2);
    if (!written.isEmpty() && !ResourceUnits.isKnown(unit)) {
      throw setting.invalid(
          "cannot be converted to the unit '" + unit + "', which Hadoop does not know",
          "declare the type with a unit such as k, G or Gi");
    }
    BigInteger step =
        written.isEmpty()
            ? BigInteger.valueOf(amount)
            : ResourceUnits.convert(amount, written, unit);
    if (step.bitLength() >= Integer.SIZE) {
      throw setting.invalid("is too large", "write a step below the size of a node");
    }
    return step.longValue();
  }
}
