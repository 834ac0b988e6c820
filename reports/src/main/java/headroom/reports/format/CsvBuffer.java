package headroom.reports.format;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Rows of CSV as UTF-8 bytes. Numbers and plain ASCII names are added without any garbage. */
public class CsvBuffer {
  /** Stands before a name that a spreadsheet would otherwise evaluate. */
  static final char GUARD = '\'';

  static final String INFINITY = "inf";

  private static final int LONGEST_NUMBER = 32;
  private static final int MILLI = 1000;
  private static final double LARGEST_WITH_DECIMALS = 1e15;

  /** The three digits of each number below 1000, so that one division yields three digits. */
  private static final byte[] TRIPLES = triples();

  private byte[] bytes = new byte[256];
  private int length;

  /** Adds a name or a sentence, guarded and quoted where needed. */
  public final CsvBuffer text(String text) {
    int count = text.length();
    if (count > 0 && needsGuard(text.charAt(0))) {
      return escaped(GUARD + text);
    }
    byte[] into = withRoom(count + 1);
    int at = length;
    for (int i = 0; i < count; i++) {
      char c = text.charAt(i);
      if (c > '~' || (c <= ',' && needsQuotes(c))) {
        return escaped(text);
      }
      into[at++] = (byte) c;
    }
    return endCell(at);
  }

  public final CsvBuffer number(long value) {
    withRoom(LONGEST_NUMBER);
    return endCell(putDigits(putSign(value), Math.abs(value)));
  }

  /** Adds a number, or a blank if it has the value that stands for none. */
  public final CsvBuffer numberUnless(long none, long value) {
    return value == none ? blank() : number(value);
  }

  /** Adds a count of thousandths as a decimal without trailing zeros. */
  public final CsvBuffer thousandths(long value) {
    withRoom(LONGEST_NUMBER);
    long size = Math.abs(value);
    int at = putDigits(putSign(value), size / MILLI);
    int rest = (int) (size % MILLI);
    if (rest != 0) {
      bytes[at++] = '.';
      for (; rest != 0; rest = rest * 10 % MILLI) {
        bytes[at++] = (byte) ('0' + rest / 100);
      }
    }
    return endCell(at);
  }

  /** Adds a number with at most three decimals. NaN is blank, and infinity is {@code inf}. */
  public final CsvBuffer decimal(double value) {
    if (Math.abs(value) < LARGEST_WITH_DECIMALS) {
      return thousandths(Math.round(value * MILLI));
    }
    if (Double.isNaN(value)) {
      return blank();
    }
    return Double.isInfinite(value) ? text(INFINITY) : number(Math.round(value));
  }

  public final CsvBuffer blank() {
    withRoom(1);
    return endCell(length);
  }

  /** Ends a row that has at least one cell. */
  public void endRow() {
    bytes[length - 1] = '\n';
  }

  /** Adds cells or rows that another buffer has encoded. */
  public final CsvBuffer append(byte[] encoded, int from, int count) {
    System.arraycopy(encoded, from, withRoom(count), length, count);
    length += count;
    return this;
  }

  public final CsvBuffer append(byte[] encoded) {
    return append(encoded, 0, encoded.length);
  }

  /** Returns a copy of the content, and clears it. */
  public final byte[] take() {
    byte[] content = Arrays.copyOf(bytes, length);
    clear();
    return content;
  }

  /** Returns the array whose first {@link #length} bytes are the content, until the next change. */
  public final byte[] bytes() {
    return bytes;
  }

  public final int length() {
    return length;
  }

  public final void clear() {
    length = 0;
  }

  private static boolean needsGuard(char first) {
    return first <= '@'
        && (first == '='
            || first == '+'
            || first == '-'
            || first == '@'
            || first == '\t'
            || first == '\r'
            || first == GUARD);
  }

  private static boolean needsQuotes(int c) {
    return c == ',' || c == '"' || c == '\n' || c == '\r';
  }

  private CsvBuffer escaped(String text) {
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      quoted |= needsQuotes(text.charAt(i));
    }
    String cell = quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
    return append(cell.getBytes(StandardCharsets.UTF_8)).blank();
  }

  private int putSign(long value) {
    bytes[length] = '-';
    return value < 0 ? length + 1 : length;
  }

  private int putDigits(int at, long value) {
    if (value >= 0 && value < 10) {
      bytes[at] = (byte) ('0' + value);
      return at + 1;
    }
    if (value > Integer.MAX_VALUE || value < 0) {
      byte[] digits = Long.toUnsignedString(value).getBytes(StandardCharsets.US_ASCII);
      System.arraycopy(digits, 0, bytes, at, digits.length);
      return at + digits.length;
    }
    int units = (int) value;
    if (units < MILLI) {
      return putLeadingTriple(at, units);
    }
    int thousands = units / MILLI;
    int millions = thousands / MILLI;
    int next =
        millions == 0
            ? putLeadingTriple(at, thousands)
            : putTriple(putDigits(at, millions), thousands - millions * MILLI);
    return putTriple(next, units - thousands * MILLI);
  }

  /** Leaves out leading zeros. The bytes that it writes beyond the end are overwritten later. */
  private int putLeadingTriple(int at, int triple) {
    int zeros = triple < 10 ? 2 : triple < 100 ? 1 : 0;
    return putThree(at, 3 * triple + zeros) - zeros;
  }

  private int putTriple(int at, int triple) {
    return putThree(at, 3 * triple);
  }

  private int putThree(int at, int from) {
    byte[] into = bytes;
    into[at] = TRIPLES[from];
    into[at + 1] = TRIPLES[from + 1];
    into[at + 2] = TRIPLES[from + 2];
    return at + 3;
  }

  private static byte[] triples() {
    byte[] triples = new byte[3 * MILLI];
    for (int triple = 0; triple < MILLI; triple++) {
      triples[3 * triple] = (byte) ('0' + triple / 100);
      triples[3 * triple + 1] = (byte) ('0' + triple / 10 % 10);
      triples[3 * triple + 2] = (byte) ('0' + triple % 10);
    }
    return triples;
  }

  private CsvBuffer endCell(int at) {
    bytes[at] = ',';
    length = at + 1;
    return this;
  }

  private byte[] withRoom(int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * bytes.length));
    }
    return bytes;
  }
}
