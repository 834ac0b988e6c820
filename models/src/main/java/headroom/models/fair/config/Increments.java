package headroom.models.fair.config;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps to which the Fair Scheduler rounds requests up. */
final class Increments {
  private static final Pattern VALUE_AND_UNIT = Pattern.compile("(\\d{1,18}) ?(|[kMGTP]|[KMGTP]i)");
  private static final String PREFIXES = "KMGTP";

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
        .map(setting -> positive(setting, inUnit(setting, memory ? "Mi" : "")))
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
    if (!text.matches()) {
      throw setting.invalid("is not a step", "write a whole number, such as 512");
    }
    BigInteger value = new BigInteger(text.group(1));
    BigInteger step =
        text.group(2).isEmpty()
            ? value
            : value.multiply(factor(text.group(2))).divide(factor(unit));
    if (step.bitLength() >= Integer.SIZE) {
      throw setting.invalid("is too large", "write a step below the size of a node");
    }
    return step.longValue();
  }

  private static BigInteger factor(String unit) {
    int power = unit.isEmpty() ? 0 : PREFIXES.indexOf(Character.toUpperCase(unit.charAt(0))) + 1;
    return BigInteger.valueOf(unit.endsWith("i") ? 1024 : 1000).pow(power);
  }
}
