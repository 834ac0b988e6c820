package headroom.reports.html;

import headroom.reports.tables.RunFolder;
import org.jspecify.annotations.Nullable;

/**
 * One of the runs of a comparison.
 *
 * @param run null if it failed
 * @param failure why it failed; else empty
 */
public record Variant(String name, @Nullable RunFolder run, String failure) {
  public static Variant finished(String name, RunFolder run) {
    return new Variant(name, run, "");
  }

  public static Variant failed(String name, String why) {
    return new Variant(name, null, why);
  }
}
