package headroom.traces.workload;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.spec.Size;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the values of one application from a JSON stream, with errors that name the key. */
final class JsonValues {
  private static final int MOST_QUOTED_CHARS = 60;

  private final JsonParser json;
  private Location location;
  private String key = "";

  JsonValues(JsonParser json, Location location) {
    this.json = json;
    this.location = location;
  }

  /** Sets the location that errors name from now on. */
  void startApp(Location newLocation) {
    location = newLocation;
  }

  Location location() {
    return location;
  }

  /** Moves to the next value of the open object that is not null, and returns its key. */
  @Nullable String nextKey() throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (json.nextToken() != JsonToken.VALUE_NULL) {
        key = name;
        return name;
      }
    }
    return null;
  }

  /** Moves to the next item of the open list, if it has one. */
  boolean nextItem() throws IOException {
    return json.nextToken() != JsonToken.END_ARRAY;
  }

  void expectObject(String name) {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new InputException(
          location, name + " is not a JSON object", "write it as {\"KEY\": VALUE, ...}");
    }
  }

  void expectList() {
    if (json.currentToken() != JsonToken.START_ARRAY) {
      throw new InputException(
          location, "\"" + key + "\" is not a list", "write it in square brackets");
    }
  }

  void skip() throws IOException {
    json.skipChildren();
  }

  String text() throws IOException {
    if (!json.currentToken().isScalarValue() || json.currentToken() == JsonToken.VALUE_NULL) {
      throw new InputException(
          location,
          "\"" + key + "\" holds a list, an object or null where a value belongs",
          "write a number, or text in quotes");
    }
    return json.getText();
  }

  /** Returns the value for the general parsers, which are slower and word the errors. */
  Setting setting() throws IOException {
    String text = text();
    return new Setting(
        key,
        text.length() > MOST_QUOTED_CHARS ? text.substring(0, MOST_QUOTED_CHARS) + "..." : text,
        location);
  }

  long whole(long least, long most) throws IOException {
    return isWholeWithin(least, most) ? json.getLongValue() : Amounts.whole(setting(), least, most);
  }

  /** Reads milliseconds, without their fraction. */
  long timeMs(long leastMs) throws IOException {
    if (isWholeWithin(leastMs, InputLimits.TIME_MS)) {
      return json.getLongValue();
    }
    if (setting().asDouble() > InputLimits.TIME_MS) {
      throw setting()
          .invalid(
              "is beyond the limit of twenty years",
              "count milliseconds from the start of the workload, not from 1970");
    }
    return (long) Amounts.number(setting(), leastMs, InputLimits.TIME_MS);
  }

  long memoryMb() throws IOException {
    return isWholeWithin(0, InputLimits.MEMORY_MB)
        ? json.getLongValue()
        : Amounts.memoryMb(setting());
  }

  long milliVcores() throws IOException {
    return isWholeWithin(0, InputLimits.VCORES)
        ? json.getLongValue() * Size.MILLI
        : Amounts.thousandths(setting(), InputLimits.VCORES);
  }

  private boolean isWholeWithin(long least, long most) throws IOException {
    if (json.currentToken() != JsonToken.VALUE_NUMBER_INT
        || json.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
      return false;
    }
    long value = json.getLongValue();
    return value >= least && value <= most;
  }
}
