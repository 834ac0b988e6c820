package headroom.engine.spec;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Applications in order of submission. It can be read any number of times, by several threads. */
public interface Workload {
  /** Starts at the first application. */
  AppStream open();

  /** Returns a workload that is held in memory. */
  static Workload of(List<AppSpec> apps) {
    return () -> {
      Iterator<AppSpec> rest = apps.iterator();
      return () -> rest.hasNext() ? rest.next() : null;
    };
  }

  /** Reads it through once. */
  default void forEach(Consumer<AppSpec> action) {
    try (AppStream apps = open()) {
      for (AppSpec app = apps.next(); app != null; app = apps.next()) {
        action.accept(app);
      }
    }
  }
}
