package headroom.traces.workload;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.traces.io.Digest;
import headroom.traces.io.FileFaults;
import headroom.traces.io.InputLimits;
import headroom.traces.io.JsonSyntax;
import headroom.traces.io.LimitedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a workload file, in the file's order. The applications may also be one JSON list.
 */
final class AppLines implements AppStream {
  private final String name;
  private final Digest digest = new Digest();
  private final LimitedReader text;
  private final JsonParser json;
  private final AppParser parser;

  AppLines(Path file, Warnings warnings) {
    name = String.valueOf(file.getFileName());
    text =
        new LimitedReader(
            digest.open(file, file.toString()),
            Location.of(name),
            InputLimits.APP_CHARS,
            "characters in one application");
    try {
      json = JsonSyntax.FACTORY.createParser(text);
    } catch (IOException e) {
      throw FileFaults.unreadable(name, e);
    }
    parser = new AppParser(json, name, warnings);
  }

  @Override
  public @Nullable AppSpec next() {
    Location location = null;
    try {
      JsonToken token = json.nextToken();
      while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
        token = json.nextToken();
      }
      if (token == null) {
        return null;
      }
      location = JsonSyntax.location(json, name);
      text.startPart(location);
      return parser.read(location);
    } catch (JsonProcessingException e) {
      throw JsonSyntax.describe(
          e, location == null ? new Location(name, json.currentLocation().getLineNr()) : location);
    } catch (IOException e) {
      throw FileFaults.unreadable(name, e);
    }
  }

  /** Returns the file's digest, once the last application has been read. */
  String finishDigest() {
    return digest.finish();
  }

  @Override
  public void close() {
    try {
      json.close();
    } catch (IOException e) {
      throw FileFaults.unreadable(name, e);
    }
  }
}
