package headroom.planner.plan;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which sizes to try: interpolates to where the targets are just met, and then confirms the
 * neighbours, since waits do not fall strictly with size. It only decides; it runs nothing.
 */
final class SizeSearch {
  private static final int FEWEST_CONFIRMED_BELOW = 4;
  private static final int MOST_CONFIRMED_BELOW = 8;
  private static final int CONFIRMED_ABOVE = 2;

  /** Until two sizes tell better, lateness is taken to fall with this power of the size. */
  private static final double USUAL_EXPONENT = -4;

  /** A curve that has not been solved in so many runs has steps, and is bisected. */
  private static final int MOST_INTERPOLATED = 7;

  /** Seeds differ by about this share of the size, or by a small multiple of it. */
  private static final double FIRST_STEP = 0.04;

  /** What a search is for. */
  enum SearchRole {
    /** The only one, which confirms the neighbours of its answer. */
    ALONE,
    /** The first of several seeds. The others confirm its answer. */
    FIRST_SEED,
    /** A further seed, whose first size is near its answer. */
    OTHER_SEED;

    static SearchRole of(int position, int seeds) {
      if (position > 0) {
        return OTHER_SEED;
      }
      return seeds == 1 ? ALONE : FIRST_SEED;
    }
  }

  /** How a size fared, as the largest multiple of a target's bound. */
  private record Tried(boolean met, double ratio) {
    boolean isOnCurve() {
      return ratio > 0 && Double.isFinite(ratio) && met == (ratio <= 1);
    }
  }

  private final SearchRole role;
  private final int fewest;
  private final int most;
  private final int first;
  private final int likeToday;
  private final NavigableMap<Integer, Tried> bySize = new TreeMap<>();
  private boolean hopeless;

  /**
   * Growing does not pass over {@code likeToday}, at which the settings are known to make sense.
   */
  SizeSearch(int fewest, int first, int likeToday, int most, SearchRole role) {
    this.role = role;
    this.fewest = fewest;
    this.most = most;
    this.first = Math.max(fewest, Math.min(first, most));
    this.likeToday = likeToday;
  }

  /** Takes a verdict, and the largest multiple of a target's bound, or NaN if that is unknown. */
  void record(int size, boolean met, double ratio) {
    bySize.put(size, new Tried(met, ratio));
  }

  /** Seeks the answer from a size upwards, whatever smaller ones have shown. */
  void ignoreSizesBelow(int size) {
    bySize.headMap(size).clear();
  }

  /** Returns whether a size is allowed, and neither it nor a larger one has missed. */
  boolean mayMeetWith(int size) {
    return size >= fewest && bySize.tailMap(size).values().stream().allMatch(Tried::met);
  }

  /** Stops the growing, because no more nodes can help. */
  void giveUp() {
    hopeless = true;
  }

  boolean isHopeless() {
    return hopeless;
  }

  /** Returns the smallest size so far that met the targets. */
  OptionalInt answer() {
    return bySize.entrySet().stream()
        .filter(tried -> tried.getValue().met)
        .mapToInt(Map.Entry::getKey)
        .min();
  }

  /** Returns whether one node fewer than the answer misses, so that only neighbours are left. */
  boolean isConfirming() {
    return answer().stream().anyMatch(met -> met == fewest || bySize.containsKey(met - 1));
  }

  /** Returns the sizes to try next; none when the search is over. */
  List<Integer> next() {
    if (bySize.isEmpty()) {
      return List.of(first);
    }
    if (answer().isEmpty()) {
      return hopeless || bySize.lastKey() >= most ? List.of() : List.of(larger());
    }
    int met = answer().getAsInt();
    if (!isConfirming()) {
      return List.of(smaller(met));
    }
    return role == SearchRole.ALONE ? untriedNeighbours(met) : List.of();
  }

  private int larger() {
    int largest = bySize.lastKey();
    double size = (double) largest * (bySize.size() < 4 ? 2 : 4);
    double estimate = estimate(largest, bySize.lowerKey(largest));
    if (bySize.size() < 3 && estimate > largest) {
      size = Math.min(size, Math.ceil(estimate));
    } else if (role == SearchRole.OTHER_SEED) {
      size = Math.min(size, largest + Math.max(1, step(largest)));
    }
    return (int)
        Math.min(Math.max(1, size), largest < likeToday ? Math.min(likeToday, most) : most);
  }

  private int smaller(int met) {
    Map.Entry<Integer, Tried> missed = bySize.lowerEntry(met);
    int half = ((missed == null ? fewest : missed.getKey()) + met) / 2;
    if (missed == null && role == SearchRole.OTHER_SEED) {
      half = (int) Math.max(half, met - step(met));
    }
    boolean isBetween = missed != null && missed.getValue().isOnCurve();
    double estimate = estimate(met, isBetween ? bySize.lowerKey(met) : bySize.higherKey(met));
    int least = missed == null ? half : missed.getKey() + 1;
    boolean isPlausible = isBetween ? !Double.isNaN(estimate) : estimate >= least;
    // It rounds down, because most of the neighbours that must be run anyway lie below the answer.
    return isPlausible && bySize.size() < MOST_INTERPOLATED
        ? Math.max(least, Math.min(met - 1, (int) estimate))
        : half;
  }

  /** Steps double, so that an answer that is far after all costs few runs. */
  private double step(int size) {
    return Math.ceil(Math.scalb(FIRST_STEP * size, bySize.size() - 1));
  }

  /** Returns the size at which a power law through two sizes reaches the bound, or NaN. */
  private double estimate(int size, @Nullable Integer otherSize) {
    Tried tried = Objects.requireNonNull(bySize.get(size));
    double exponent = USUAL_EXPONENT;
    if (otherSize != null) {
      Tried other = Objects.requireNonNull(bySize.get(otherSize));
      exponent =
          other.isOnCurve()
              ? StrictMath.log(other.ratio / tried.ratio)
                  / StrictMath.log((double) otherSize / size)
              : Double.NaN;
    }
    return tried.isOnCurve() && exponent < 0
        ? size * StrictMath.pow(tried.ratio, -1 / exponent)
        : Double.NaN;
  }

  /** The smaller ones go first, since one that meets the targets moves the answer. */
  private List<Integer> untriedNeighbours(int met) {
    List<Integer> below = untried(Math.max(fewest, met - confirmedBelow(met)), met);
    return below.isEmpty()
        ? untried(met, (int) Math.min(most, (long) met + CONFIRMED_ABOVE))
        : below;
  }

  private static int confirmedBelow(int met) {
    return Math.max(FEWEST_CONFIRMED_BELOW, Math.min(MOST_CONFIRMED_BELOW, met / 2));
  }

  private List<Integer> untried(int from, int to) {
    return IntStream.rangeClosed(from, to)
        .filter(size -> !bySize.containsKey(size))
        .boxed()
        .toList();
  }
}
