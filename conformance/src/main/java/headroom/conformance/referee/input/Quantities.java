package headroom.conformance.referee.input;

import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sizes and times such as 64GiB and 1.5h. */
final class Quantities {
  private static final Pattern QUANTITY = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*([A-Za-z]*)");
  private static final Map<String, Long> MEMORY =
      Map.of("", 1L, "MiB", 1L, "GiB", 1024L, "TiB", 1024L * 1024);
  private static final Map<String, Long> TIME =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

  private Quantities() {}

  static long mebibytes(String text) {
    return parse(text, MEMORY, "a size such as 64GiB");
  }

  static long millis(String text) {
    return text.equals("0") ? 0 : parse(text, TIME, "a time such as 10s");
  }

  private static long parse(String text, Map<String, Long> units, String expected) {
    Matcher parts = QUANTITY.matcher(text.strip());
    Long unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      throw new IllegalArgumentException("expected " + expected + ", found " + text);
    }
    return new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit)).longValue();
  }
}
