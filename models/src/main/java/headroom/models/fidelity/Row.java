package headroom.models.fidelity;

import headroom.engine.input.Setting;
import java.util.List;

/**
 * Properties that are simulated equally well, for one reason.
 *
 * @param keys without their section's prefix; one {@code <word>} in a key stands for any name
 * @param off the values that turn the feature off, and so need no warning
 */
record Row(Level level, List<String> keys, String reason, List<String> off) {
  /** Returns a row of the keys that stand between blanks. */
  static Row of(Level level, String keys, String reason) {
    return new Row(level, List.of(keys.split(" ")), reason, List.of());
  }

  /** Returns the same row, with no warning for these values. */
  Row unless(String... values) {
    return new Row(level, keys, reason, List.of(values));
  }

  boolean needsWarning(Setting setting) {
    return (level == Level.APPROXIMATED || level == Level.NOT_MODELLED)
        && off.stream().noneMatch(setting.value().strip()::equalsIgnoreCase);
  }
}
