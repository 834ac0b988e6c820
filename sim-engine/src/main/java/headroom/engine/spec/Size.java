package headroom.engine.spec;

import headroom.engine.api.Api;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The resources of a node or a request, as written. All but memory count thousandths, because Mesos
 * allows fractions.
 */
@Api
public record Size(long memoryMb, long milliVcores, Map<String, Long> milliOthers) {
  public static final int MILLI = 1000;

  public Size {
    milliOthers =
        milliOthers.isEmpty()
            ? Map.of()
            : Collections.unmodifiableSortedMap(new TreeMap<>(milliOthers));
  }

  /** Returns a size of memory and whole vcores alone. */
  public static Size of(long memoryMb, long vcores) {
    return new Size(memoryMb, vcores * MILLI, Map.of());
  }
}
