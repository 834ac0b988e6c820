package headroom.reports.format;

import headroom.engine.input.Units;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Figures and names as people read them in a sentence, a table or a chart. */
public final class Words {
  private static final MathContext THREE_DIGITS = new MathContext(3);
  private static final double MB_PER_GB = 1024;
  private static final double SECONDS_PER_HOUR = 3600;
  private static final String NEVER = "never";

  private Words() {}

  /** Returns a number to three digits, or to a whole one if it has more: "0.125", "12,345". */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "" : NEVER;
    }
    return Units.formatNumber(
        Math.abs(value) >= 100
            ? Math.rint(value)
            : new BigDecimal(value).round(THREE_DIGITS).doubleValue());
  }

  /** Returns "4 min 10 s", or "never". */
  public static String duration(double ms) {
    return Double.isFinite(ms) ? Units.formatMs(Math.round(ms)) : number(ms);
  }

  /** Returns memory in the largest unit that it fills: "1.5 TiB". */
  public static String memory(double mb) {
    double gb = mb / MB_PER_GB;
    if (gb >= MB_PER_GB) {
      return number(gb / MB_PER_GB) + " TiB";
    }
    return gb >= 1 ? number(gb) + " GiB" : number(mb) + " MiB";
  }

  /** Returns memory multiplied by time: "12.5 GiB·h". */
  public static String work(double mbSeconds) {
    return memory(mbSeconds / SECONDS_PER_HOUR) + "·h";
  }

  /** Returns a fraction as "62%", with a decimal where it would otherwise be near 0% or 100%. */
  public static String percent(double fraction) {
    double percent = fraction * 100;
    boolean nearAnEnd = Math.abs(percent) < 10 || (percent > 99 && percent < 100);
    return number(nearAnEnd ? Math.rint(percent * 10) / 10 : Math.rint(percent)) + "%";
  }

  /** Returns a change as "+12%" or "−40%", and one too small to show as "0%". */
  public static String signedPercent(double fraction) {
    String size = percent(Math.abs(fraction));
    return size.equals("0%") ? size : (fraction < 0 ? "−" : "+") + size;
  }

  /** Returns a ratio as "2.5×", or "never". */
  public static String times(double ratio) {
    return number(ratio) + (Double.isFinite(ratio) ? "×" : "");
  }

  /** Returns words as a heading: "Mean wait", but "p95 wait". */
  public static String heading(String words) {
    return words.matches("(?s)|p\\d.*")
        ? words
        : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  /** Returns "1 queue" or "1,200 queues". */
  public static String count(long count, String noun) {
    return number((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Returns "a, b and c", or "a, b and 7 more" where there are more than {@code most}. */
  public static String listing(List<String> items, int most) {
    List<String> shown = new ArrayList<>(items.subList(0, Math.min(most, items.size())));
    if (shown.size() < items.size()) {
      shown.add(number(items.size() - shown.size()) + " more");
    }
    int last = shown.size() - 1;
    return last < 1
        ? String.join("", shown)
        : String.join(", ", shown.subList(0, last)) + " and " + shown.get(last);
  }

  /**
   * Returns text of at most that many characters, cut in the middle, since paths differ at their
   * ends. What XML cannot hold is replaced.
   */
  public static String printable(String text, int longest) {
    String cut =
        text.length() <= longest
            ? text
            : text.substring(0, longest / 2)
                + "…"
                + text.substring(text.length() - (longest - 1) / 2);
    var printable = new StringBuilder();
    cut.codePoints().forEach(c -> printable.appendCodePoint(fitsXml(c) ? c : '\uFFFD'));
    return printable.toString();
  }

  private static boolean fitsXml(int c) {
    boolean control = Character.isISOControl(c) && c != '\n' && c != '\t';
    return !control && Character.getType(c) != Character.SURROGATE && c != 0xFFFE && c != 0xFFFF;
  }

  /** Prices have no currency, so neither has this. */
  public static String money(double amount) {
    boolean needsThousandths = amount < 1 && Math.round(1000 * amount) % 10 != 0;
    return String.format(Locale.ROOT, needsThousandths ? "%.3f" : "%,.2f", amount);
  }
}
