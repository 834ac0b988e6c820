package headroom.engine.spec;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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

  /** Returns the same applications, each after a change. */
  default Workload map(UnaryOperator<AppSpec> change) {
    return () -> {
      AppStream apps = open();
      return new AppStream() {
        @Override
        public @Nullable AppSpec next() {
          AppSpec app = apps.next();
          return app == null ? null : change.apply(app);
        }

        @Override
        public void close() {
          apps.close();
        }
      };
    };
  }
}
