package headroom.models.yarn.syntax;

import java.math.BigInteger;
import java.util.List;

/** The units of Hadoop's resource types. Letter case counts, and G is a power of ten. */
public final class ResourceUnits {
  public static final String MEBI = "Mi";

  private static final List<String> DECIMAL =
      List.of("p", "n", "u", "m", "", "k", "M", "G", "T", "P");
  private static final List<String> BINARY = List.of("", "Ki", MEBI, "Gi", "Ti", "Pi");

  private ResourceUnits() {}

  public static boolean isKnown(String unit) {
    return DECIMAL.contains(unit) || BINARY.contains(unit);
  }

  /** Converts between known units, rounding down. The result may not fit a {@code long}. */
  public static BigInteger convert(long amount, String from, String to) {
    return BigInteger.valueOf(amount).multiply(inPicos(from)).divide(inPicos(to));
  }

  private static BigInteger inPicos(String unit) {
    return DECIMAL.contains(unit)
        ? BigInteger.valueOf(1000).pow(DECIMAL.indexOf(unit))
        : inPicos("").multiply(BigInteger.valueOf(1024).pow(BINARY.indexOf(unit)));
  }
}
