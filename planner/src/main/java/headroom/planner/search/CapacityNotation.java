package headroom.planner.search;

import headroom.engine.resources.ResourceTypes;
import headroom.models.yarn.syntax.ResourceUnits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The ways to write a queue's capacity in which siblings divide a fixed sum. */
enum CapacityNotation implements SiblingShares.Notation {
  PERCENT {
    @Override
    public OptionalDouble read(String value) {
      return value.matches("\\d*\\.?\\d+")
          ? OptionalDouble.of(Double.parseDouble(value))
          : OptionalDouble.empty();
    }

    @Override
    public List<String> write(List<String> before, double[] shares) {
      return Arrays.stream(shares)
          .mapToObj(
              share ->
                  BigDecimal.valueOf(share)
                      .setScale(6, RoundingMode.HALF_EVEN)
                      .stripTrailingZeros()
                      .toPlainString())
          .toList();
    }

    @Override
    public double unit(double sum, int queues) {
      return sum >= 3.0 * queues ? 1 : 0.1;
    }
  },

  /** {@code [memory=64Gi,vcores=16]}. The share is the memory, and the other types follow it. */
  AMOUNTS {
    @Override
    public OptionalDouble read(String value) {
      Long memoryMb = amounts(value).get(MEMORY);
      return memoryMb == null ? OptionalDouble.empty() : OptionalDouble.of((double) memoryMb);
    }

    @Override
    public List<String> write(List<String> before, double[] shares) {
      Map<String, Long> sums = new LinkedHashMap<>();
      before.forEach(
          value -> amounts(value).forEach((type, amount) -> sums.merge(type, amount, Long::sum)));
      double all = Arrays.stream(shares).sum();
      return Arrays.stream(shares)
          .mapToObj(
              share ->
                  sums.entrySet().stream()
                      .map(
                          sum ->
                              sum.getKey() + "=" + (long) (share * (double) sum.getValue() / all))
                      .collect(Collectors.joining(",", "[", "]")))
          .toList();
    }

    @Override
    public double unit(double sum, int queues) {
      return (double) Long.highestOneBit((long) Math.max(1, sum / Math.max(50, 3 * queues)));
    }
  };

  private static final String MEMORY = "memory";
  private static final Pattern AMOUNT = Pattern.compile("([\\w./-]+)=(\\d{1,15})([A-Za-z]*)");

  /** Returns nothing unless the value is a list of whole amounts alone. */
  private static Map<String, Long> amounts(String value) {
    Map<String, Long> amounts = new LinkedHashMap<>();
    for (String entry : value.replaceAll("[\\s\\[\\]]", "").split(",", -1)) {
      Matcher parts = AMOUNT.matcher(entry);
      if (!parts.matches() || !ResourceUnits.isKnown(parts.group(3))) {
        return Map.of();
      }
      long amount = Long.parseLong(parts.group(2));
      amounts.put(
          parts.group(1).equals(ResourceTypes.MEMORY) ? MEMORY : parts.group(1),
          parts.group(3).isEmpty()
              ? amount
              : ResourceUnits.convert(amount, parts.group(3), ResourceUnits.MEBI).longValue());
    }
    return amounts;
  }
}
