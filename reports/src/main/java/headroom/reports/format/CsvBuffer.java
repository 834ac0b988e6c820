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
    byte[] encoded = cell.getBytes(StandardCharsets.UTF_8);
    return append(encoded, 0, encoded.length).blank();
  }

  private int putSign(long value) {
    bytes[length] = '-';
    return value < 0 ? length + 1 : length;
  }

  private int putDigits(int at, long value) {
    if (value > Integer.MAX_VALUE || value < 0) {
      byte[] digits = Long.toUnsignedString(value).getBytes(StandardCharsets.US_ASCII);
      System.arraycopy(digits, 0, bytes, at, digits.length);
      return at + digits.length;
    }
    int end = at + 1;
    for (long power = 10; power <= value; power *= 10) {
      end++;
    }
    byte[] into = bytes;
    int rest = (int) value;
    for (int place = end - 1; place >= at; place--) {
      // Divides by ten, which the JVM's first compiler would do with a slow instruction.
      int tens = (int) ((rest * 0xCCCCCCCDL) >>> 35);
      into[place] = (byte) ('0' + rest - tens * 10);
      rest = tens;
    }
    return end;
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
