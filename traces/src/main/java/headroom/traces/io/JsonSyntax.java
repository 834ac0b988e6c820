package headroom.traces.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;

/** The JSON that Headroom reads, and the words for its syntax errors. */
public final class JsonSyntax {
  /** Accepts the comments and trailing commas that editing by hand leaves. */
  public static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_YAML_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(InputLimits.NESTING)
                  .maxStringLength(InputLimits.TEXT_CHARS)
                  .build())
          .rootValueSeparator("")
          .build();

  private JsonSyntax() {}

  /** Returns the line of the parser's current token. */
  public static Location location(JsonParser json, String file) {
    return new Location(file, json.currentTokenLocation().getLineNr());
  }

  /**
   * Returns the error for a fault of syntax. The parser's own message is not used: it quotes the
   * file, which may hold secrets.
   */
  public static InputException describe(JsonProcessingException fault, Location location) {
    if (fault instanceof StreamConstraintsException) {
      return new InputException(
          location,
          "the JSON is beyond a limit on nesting ("
              + InputLimits.NESTING
              + " levels) or on the length of a value",
          "check that this is the right file, or make it smaller");
    }
    if (fault instanceof JsonEOFException
        || String.valueOf(fault.getOriginalMessage()).contains("end-of-input")) {
      return new InputException(
          location,
          "the JSON ends before its brackets or quotes are closed",
          "complete it; the file may have been cut short");
    }
    JsonLocation at = fault.getLocation();
    return new InputException(
        location,
        "this is not valid JSON"
            + (at == null
                ? ""
                : " (see line " + at.getLineNr() + ", column " + at.getColumnNr() + ")"),
        "check the commas and brackets, and put keys and text in double quotes");
  }
}
