package headroom.traces.io;

import headroom.engine.input.Location;
import java.io.IOException;
import java.io.Reader;

/** Refuses a text, or one part of it, that is longer than a limit. */
public final class LimitedReader extends Reader {
  private final Reader in;
  private final int limitChars;
  private final String what;
  private Location part;
  private long partChars;

  /** Starts to count. An error says "more than LIMIT {@code what}". */
  public LimitedReader(Reader in, Location location, int limitChars, String what) {
    this.in = in;
    this.part = location;
    this.limitChars = limitChars;
    this.what = what;
  }

  /** Counts afresh, for a part that begins at that location. */
  public void startPart(Location location) {
    part = location;
    partChars = 0;
  }

  /** Returns how much of the current part has been read. */
  public long partChars() {
    return partChars;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    partChars += Math.max(0, count);
    if (partChars > limitChars) {
      throw InputLimits.exceeded(part, limitChars, what);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
