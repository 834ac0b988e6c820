package headroom.engine.cluster;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Knows which containers each application holds. Most runs never ask, so until one does they lie in
 * one unordered pool, which is cheaper to keep than every application's {@link Holdings}.
 */
final class Register {
  private @Nullable Container[] pool = new Container[16];
  private int end;

  /** The places before the end that are free, as a stack. */
  private int[] gaps = new int[pool.length];

  private int gapCount;
  private boolean byApp;

  void add(Container container) {
    if (byApp) {
      container.app().holdings.add(container);
      return;
    }
    container.place = gapCount > 0 ? gaps[--gapCount] : newPlace();
    pool[container.place] = container;
  }

  void remove(Container container) {
    if (byApp) {
      container.app().holdings.remove(container);
      return;
    }
    pool[container.place] = null;
    gaps[gapCount++] = container.place;
  }

  /** Returns a copy of an application's containers, in order of allocation. */
  List<Container> of(App app) {
    if (!byApp && app.holdsAny()) {
      byApp = true;
      Arrays.stream(pool)
          .filter(Objects::nonNull)
          .sorted(Comparator.comparingLong(Container::number))
          .forEach(this::add);
      pool = new Container[0];
      gaps = new int[0];
    }
    return app.holdings.toList();
  }

  private int newPlace() {
    if (end == pool.length) {
      pool = Arrays.copyOf(pool, 2 * end);
      gaps = new int[pool.length];
    }
    return end++;
  }
}
