package headroom.traces.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** When the applications of a tenant are submitted, for the tenants that come after it. */
final class Timetable {
  /** By the number in an application's id, less 1. */
  private final long[] timesMs;

  private final NavigableMap<Long, List<Integer>> indexesByTime = new TreeMap<>();

  Timetable(Arrivals arrivals) {
    LongStream.Builder times = LongStream.builder();
    arrivals.forEachTime(times);
    timesMs = times.build().toArray();
  }

  int size() {
    return timesMs.length;
  }

  long timeMs(int index) {
    return timesMs[index];
  }

  /**
   * Returns the applications of this timetable for which one of another waits: those since the
   * other's previous submission or, if there are none, the latest before.
   */
  List<Integer> awaitedBy(Timetable other, int index) {
    if (other == this) {
      return List.of(index);
    }
    long untilMs = other.timesMs[index];
    Long latestMs = byTime().floorKey(untilMs);
    if (latestMs == null) {
      return List.of();
    }
    long previousMs = Objects.requireNonNullElse(other.byTime().lowerKey(untilMs), -1L);
    return byTime()
        .subMap(Math.min(previousMs + 1, latestMs), true, untilMs, true)
        .values()
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Only tenants of different timetables need it. */
  private NavigableMap<Long, List<Integer>> byTime() {
    if (indexesByTime.isEmpty()) {
      for (int index = 0; index < timesMs.length; index++) {
        indexesByTime.computeIfAbsent(timesMs[index], ms -> new ArrayList<>(1)).add(index);
      }
    }
    return indexesByTime;
  }
}
