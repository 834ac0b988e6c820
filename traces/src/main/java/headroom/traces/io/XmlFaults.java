package headroom.traces.io;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import java.util.Locale;
import javax.xml.stream.XMLStreamException;

/**
 * Puts XML's syntax errors into words of our own. The parser's messages quote the file, and the
 * usual culprit is a password with a {@code &} or {@code <} in it.
 */
final class XmlFaults {
  private static final String ESCAPE = "write &amp; for & and &lt; for < in a value";

  private XmlFaults() {}

  /** Returns the error. {@code openLine} is where the innermost open element begins, or 0. */
  static InputException describe(XMLStreamException fault, String file, int openLine) {
    int line = fault.getLocation() == null ? openLine : fault.getLocation().getLineNumber();
    Location location = new Location(file, Math.max(0, line));
    String message = String.valueOf(fault.getMessage()).toLowerCase(Locale.ROOT);
    if (message.contains("external entity")) {
      return new InputException(
          location,
          "the XML uses an external entity, which is never read",
          "paste its content here, or use xi:include with a local file");
    }
    if (message.contains("limit (") || message.contains("maximum ")) {
      return new InputException(
          location,
          "the XML is beyond a limit on nesting ("
              + InputLimits.NESTING
              + " levels), entities or the length of a value",
          "check that this is the right file, or make it smaller");
    }
    if (openLine > 0 && (message.contains("close tag") || message.contains("eof"))) {
      return malformed(
          location,
          "the element that begins at line " + openLine + " is not closed",
          "add or correct its end tag; " + ESCAPE);
    }
    if (message.contains("entity") || message.contains("missing name?")) {
      return malformed(location, "an & does not begin a known entity", ESCAPE);
    }
    if (message.contains("multiple roots") || message.contains("epilog")) {
      return malformed(
          location,
          "something follows the root element",
          "keep everything inside one root element");
    }
    if (message.contains("comment")) {
      return malformed(
          location,
          "a comment is not closed, or holds --",
          "end it with --> and use -- nowhere else in it");
    }
    return malformed(
        location,
        "a tag, an attribute or a character is out of place",
        "check the tags and quotes on this line; " + ESCAPE);
  }

  private static InputException malformed(Location location, String problem, String remedy) {
    return new InputException(location, "the XML is not well-formed: " + problem, remedy);
  }
}
