package headroom.engine.input;

import headroom.engine.api.Api;
import org.jspecify.annotations.Nullable;

/**
 * Where a piece of input came from.
 *
 * @param file the file as the user named it, or the flag that gave the value
 * @param line from 1, or 0 if no line applies
 * @param copy where it was read, if that is a copy that {@code init} made of the user's own file
 */
@Api
public record Location(String file, int line, @Nullable Location copy) {

  public Location(String file, int line) {
    this(file, line, null);
  }

  /** Returns the place that was read: the one to edit, for a change to reach the next run. */
  public Location asRead() {
    return copy == null ? this : copy;
  }

  /** Returns the location of a whole file or of a flag. */
  public static Location of(String file) {
    return new Location(file, 0);
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
