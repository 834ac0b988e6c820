package headroom.planner.compare;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One axis of a sweep: a key, and the values that it takes. */
public record Vary(String key, List<String> values) {
  /** Far more than anyone can wait for, so it can only be a slip. */
  private static final int MOST_VARIANTS = 100_000;

  private static final Location FLAG = Location.of("--vary");
  private static final String NUMBER = "(-?\\d{1,18}(?:\\.\\d{1,18})?)\\s*([A-Za-z%]*)";
  private static final Pattern RANGE =
      Pattern.compile(NUMBER + "\\.\\." + NUMBER + "(?::" + NUMBER + ")?");

  /** Parses {@code KEY=V1,V2}, where a value may be a range {@code FROM..TO:STEP}. */
  public static Vary parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 1) {
      throw new InputException(
          FLAG, "'" + text + "' names no key and values", "write KEY=V1,V2 or KEY=FROM..TO:STEP");
    }
    Set<String> values = new LinkedHashSet<>();
    for (String value : splitOutsideBrackets(text.substring(equals + 1))) {
      Matcher range = RANGE.matcher(value);
      if (value.isEmpty()) {
        throw new InputException(
            FLAG,
            "'" + text + "' has an empty value",
            "write KEY=V1,V2, with no comma at either end");
      }
      values.addAll(range.matches() ? expand(range) : List.of(value));
    }
    return new Vary(text.substring(0, equals).strip(), List.copyOf(values));
  }

  /** Returns every combination of the axes' values. The last axis changes fastest. */
  static List<Map<String, String>> product(List<Vary> axes) {
    List<Map<String, String>> combinations = List.of(Map.of());
    for (Vary axis : axes) {
      if (combinations.get(0).containsKey(axis.key)) {
        throw new InputException(
            FLAG, axis.key + " is varied twice", "give all its values in one --vary");
      }
      if ((long) combinations.size() * axis.values.size() > MOST_VARIANTS) {
        throw tooMany();
      }
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> combination : combinations) {
        for (String value : axis.values) {
          Map<String, String> extended = new LinkedHashMap<>(combination);
          extended.put(axis.key, value);
          longer.add(extended);
        }
      }
      combinations = longer;
    }
    return combinations;
  }

  private static List<String> splitOutsideBrackets(String text) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if ("[{(".indexOf(letter) >= 0) {
        depth++;
      } else if ("]})".indexOf(letter) >= 0) {
        depth--;
      } else if (letter == ',' && depth == 0) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    if (depth != 0) {
      throw new InputException(
          FLAG, "the brackets in '" + text + "' do not match", "close each bracket");
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  private static List<String> expand(Matcher range) {
    BigDecimal from = new BigDecimal(range.group(1));
    BigDecimal to = new BigDecimal(range.group(3));
    BigDecimal step = range.group(5) == null ? BigDecimal.ONE : new BigDecimal(range.group(5));
    List<String> units =
        Stream.of(range.group(2), range.group(4), range.group(6))
            .filter(unit -> unit != null && !unit.isEmpty())
            .distinct()
            .toList();
    if (step.signum() <= 0 || from.compareTo(to) > 0 || units.size() > 1) {
      throw new InputException(
          FLAG,
          "'" + range.group() + "' is not a rising range in one unit",
          "write FROM..TO:STEP with FROM at most TO and STEP above 0, such as 100..400:50");
    }
    List<String> values = new ArrayList<>();
    for (BigDecimal value = from; value.compareTo(to) <= 0; value = value.add(step)) {
      if (values.size() == MOST_VARIANTS) {
        throw tooMany();
      }
      values.add(value.stripTrailingZeros().toPlainString() + String.join("", units));
    }
    return values;
  }

  private static InputException tooMany() {
    return new InputException(
        FLAG,
        "the values make more than " + MOST_VARIANTS + " variants",
        "use fewer values or larger steps");
  }
}
