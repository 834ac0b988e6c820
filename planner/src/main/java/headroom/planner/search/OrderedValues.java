package headroom.planner.search;

import headroom.engine.waits.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A setting that moves along a list of round values, the most favourable to its queue last. */
final class OrderedValues implements Tunable {
  private static final Pattern NUMBER = Pattern.compile("-?\\d*\\.?\\d+");
  private static final double[] FACTORS = {0.5, 0.75, 1.5, 2, 4};

  private final Dimension dimension;
  private final Source inForce;
  private final List<String> values;
  private final boolean numeric;
  private Map<String, String> prerequisites = Map.of();

  /** The value in force need not be listed. It may come from another key, as a default does. */
  OrderedValues(Dimension dimension, Source inForce, List<String> listed) {
    this.dimension = dimension;
    this.inForce = inForce;
    values = new ArrayList<>(listed);
    numeric = listed.stream().allMatch(value -> NUMBER.matcher(value).find());
    int place = place(inForce.value());
    if (place < values.size() && isSame(values.get(place), inForce.value())) {
      values.remove(place);
    }
    values.add(place, inForce.value());
  }

  /** Returns multiples of an amount such as {@code 8192 mb, 4 vcores} or {@code 50%}. */
  static List<String> multiples(String amount) {
    return Arrays.stream(FACTORS)
        .mapToObj(
            factor ->
                NUMBER
                    .matcher(amount)
                    .replaceAll(
                        number -> {
                          long scaled =
                              (long) Math.ceil(factor * Double.parseDouble(number.group()));
                          boolean percent = amount.substring(number.end()).strip().startsWith("%");
                          return String.valueOf(percent ? Math.min(100, scaled) : scaled);
                        }))
        .distinct()
        .toList();
  }

  /** Names what else must be set for a change of this setting to act. */
  OrderedValues needing(Map<String, String> others) {
    prerequisites = others;
    return this;
  }

  @Override
  public List<Dimension> dimensions() {
    return List.of(dimension);
  }

  @Override
  public void move(Map<String, String> change, ToDoubleFunction<Dimension> steps) {
    int whole = (int) Math.rint(steps.applyAsDouble(dimension));
    String present = change.getOrDefault(dimension.key(), inherited(change));
    int place = place(present);
    boolean between = place == values.size() || !isSame(values.get(place), present);
    int next =
        Math.max(0, Math.min(values.size() - 1, place + whole - (between && whole > 0 ? 1 : 0)));
    if (whole != 0 && (between || next != place)) {
      set(change, values.get(next));
    }
  }

  @Override
  public void restore(Map<String, String> change, Predicate<Dimension> selected) {
    if (selected.test(dimension)) {
      change.remove(dimension.key());
    }
  }

  @Override
  public List<Consumer<Map<String, String>>> refinements(Map<String, String> change) {
    if (!numeric || !change.containsKey(dimension.key())) {
      return List.of();
    }
    return List.of(other -> refine(other, true), other -> refine(other, false));
  }

  /** Steps back towards the value in force, or else on from a value that is not round. */
  private void refine(Map<String, String> change, boolean back) {
    String value = change.get(dimension.key());
    if (value != null && (back || !values.contains(value))) {
      int away = place(value) > place(inherited(change)) ? 1 : -1;
      move(change, any -> back ? -away : away);
    }
  }

  private void set(Map<String, String> change, String value) {
    if (isSame(value, inherited(change))) {
      change.remove(dimension.key());
    } else {
      change.put(dimension.key(), value);
      prerequisites.forEach(change::putIfAbsent);
    }
  }

  /** Returns the value that holds if the change does not set this key. */
  private String inherited(Map<String, String> change) {
    return inForce.property().equals(dimension.key())
        ? inForce.value()
        : change.getOrDefault(inForce.property(), inForce.value());
  }

  /** Returns how many of the values come before one. */
  private int place(String value) {
    if (!numeric) {
      return Math.max(0, values.indexOf(value));
    }
    int direction = amount(values.get(0)) <= amount(values.get(values.size() - 1)) ? 1 : -1;
    return (int)
        values.stream()
            .filter(each -> direction * amount(each) < direction * amount(value))
            .count();
  }

  private boolean isSame(String one, String other) {
    return numeric ? amount(one) == amount(other) : one.equalsIgnoreCase(other);
  }

  /** Hadoop writes "no limit" as -1, and a limit that is not set has no number. */
  private static double amount(String value) {
    Matcher number = NUMBER.matcher(value);
    return number.find() && !number.group().startsWith("-")
        ? Double.parseDouble(number.group())
        : Double.POSITIVE_INFINITY;
  }
}
