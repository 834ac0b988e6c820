package headroom.traces.io;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;

/** The syntaxes in which settings come. */
public enum Syntax {
  XML,
  JSON,
  KEY_VALUE,
  YAML;

  private static final int HEAD_CHARS = 1 << 13;

  /** Recognises a text by its start, and leaves it unread. */
  public static Syntax of(BufferedReader text) throws IOException {
    for (String line : head(text).split("\n", -1)) {
      String start = line.strip();
      if (start.startsWith("<") || start.startsWith(XmlDocument.BROWSER_BANNER)) {
        return XML;
      }
      if (start.startsWith("{") || start.startsWith("[")) {
        return JSON;
      }
      if (!start.isEmpty() && !start.startsWith("#") && !start.startsWith("//")) {
        int equals = start.indexOf('=');
        return equals > 0 && start.lastIndexOf(':', equals) < 0 ? KEY_VALUE : YAML;
      }
    }
    return YAML;
  }

  private static String head(BufferedReader text) throws IOException {
    text.mark(HEAD_CHARS + 1);
    char[] head = new char[HEAD_CHARS];
    int length = fill(text, head);
    text.reset();
    return new String(head, 0, length);
  }

  /** Reads until the buffer is full or the text ends, and returns the count. */
  static int fill(Reader text, char[] buffer) throws IOException {
    int length = 0;
    for (int count = 0; count >= 0 && length < buffer.length; length += Math.max(0, count)) {
      count = text.read(buffer, length, buffer.length - length);
    }
    return length;
  }
}
