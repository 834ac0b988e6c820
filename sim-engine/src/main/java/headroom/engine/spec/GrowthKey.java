package headroom.engine.spec;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The options that scale a load. Each also exists as {@code KEY.QUEUE} and {@code KEY.user.NAME}.
 */
public enum GrowthKey {
  MORE_JOBS("growth"),
  LARGER_JOBS("job-growth");

  private final String key;

  GrowthKey(String key) {
    this.key = key;
  }

  /** Returns the option for the whole workload. */
  public String key() {
    return key;
  }

  /** Returns whether an option is one of these for a queue or a user. */
  public static boolean isScoped(String option) {
    return Arrays.stream(values()).anyMatch(growth -> option.startsWith(growth.key + "."));
  }

  /** Returns its options that are set, the one for the whole workload first. */
  public List<Setting> settings(Settings options) {
    return Stream.concat(options.find(key).stream(), options.startingWith(key + ".").stream())
        .toList();
  }

  /** Returns whether it changes any of the load. */
  public boolean isActive(Settings options) {
    return settings(options).stream().anyMatch(factor -> factor.asDouble() != 1);
  }
}
