package headroom.traces.importers.yarn;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.TraceFile;
import headroom.traces.io.LineReader;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the known messages of one file. All other lines are passed over. */
final class LogFileReader implements AutoCloseable {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+m");

  private static final String BANNER = "STARTUP_MSG:";
  private static final Pattern VERSION =
      Pattern.compile(BANNER + "\\s++version = ([\\w.+-]{1,100})");

  /** The versions in the banners so far, by the time of each start. */
  final NavigableMap<Long, Setting> versionsByMs = new TreeMap<>();

  private final LineReader lines;
  private String lastLogged = "";

  LogFileReader(TraceFile file) {
    lines = new LineReader(file.text(), file.name(), ImportLimits.LINE_CHARS);
  }

  /** Passes over the lines before a line's number. */
  void skipTo(long line) {
    while (lines.location().line() < line - 1) {
      if (lines.next() == null) {
        return;
      }
    }
  }

  @Nullable LogLine next() {
    for (String raw; (raw = lines.next()) != null; ) {
      String text = plain(raw);
      lastLogged = LogStamp.namesLevel(text) ? text : lastLogged;
      LogMessage message = LogMessage.of(text);
      LogStamp stamp = message == null ? null : LogStamp.of(text);
      if (message != null && stamp != null) {
        Location at = lines.location();
        ImportLimits.timeMs((double) stamp.ms(), at);
        return new LogLine(stamp, message, text, at);
      }
      if (text.contains(BANNER)) {
        noteVersion(text);
      }
    }
    return null;
  }

  /** A banner is one message of several lines, of which only the first has a time. */
  private void noteVersion(String text) {
    Matcher version = VERSION.matcher(text);
    if (version.find()) {
      LogStamp start = lastStamp();
      versionsByMs.put(
          start == null ? 0 : start.ms(),
          new Setting("version", version.group(1), lines.location()));
    }
  }

  /** Returns the time of the last line so far, whatever its message. */
  @Nullable LogStamp lastStamp() {
    return LogStamp.of(lastLogged);
  }

  /** Undoes what copying from a web page or a terminal leaves. */
  private static String plain(String text) {
    String spaced = text.replace('\u00a0', ' ');
    return spaced.indexOf('\033') < 0 ? spaced : COLOUR.matcher(spaced).replaceAll("");
  }

  @Override
  public void close() {
    lines.close();
  }
}
