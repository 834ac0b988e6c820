package headroom.engine.input;

import headroom.engine.api.Api;

/**
 * Where a piece of input came from.
 *
 * @param file the file as the user named it, or the flag that gave the value
 * @param line from 1, or 0 if no line applies
 */
@Api
public record Location(String file, int line) {

  /** Returns the location of a whole file or of a flag. */
  public static Location of(String file) {
    return new Location(file, 0);
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
