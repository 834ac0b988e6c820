package headroom.models.mesos.allocator;

import java.util.Arrays;

/** The children of one {@link Contender}, kept in the order in which they are offered an agent. */
final class Siblings {
  private static final Contender[] NONE = {};

  private Contender[] sorted = NONE;
  private int size;

  int size() {
    return size;
  }

  Contender get(int place) {
    return sorted[place];
  }

  void add(Contender child) {
    if (size == sorted.length) {
      sorted = Arrays.copyOf(sorted, Math.max(2, 2 * size));
    }
    int place = firstNotBefore(child, 0, size);
    System.arraycopy(sorted, place, sorted, place + 1, size++ - place);
    sorted[place] = child;
  }

  void remove(Contender child) {
    int place = placeOf(child);
    System.arraycopy(sorted, place + 1, sorted, place, --size - place);
  }

  /** Gives a child its present share and count, and moves it to where they put it. */
  void move(Contender child, double share) {
    int from = placeOf(child);
    child.sortedShare = share;
    child.sortedGrants = child.grants;
    if (from + 1 < size && sorted[from + 1].compareToSibling(child) < 0) {
      int to = firstNotBefore(child, from + 2, size) - 1;
      System.arraycopy(sorted, from + 1, sorted, from, to - from);
      sorted[to] = child;
    } else if (from > 0 && sorted[from - 1].compareToSibling(child) > 0) {
      int to = firstNotBefore(child, 0, from - 1);
      System.arraycopy(sorted, to, sorted, to + 1, from - to);
      sorted[to] = child;
    }
  }

  private int placeOf(Contender child) {
    return sorted[0] == child ? 0 : firstNotBefore(child, 1, size);
  }

  private int firstNotBefore(Contender child, int from, int to) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle].compareToSibling(child) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
