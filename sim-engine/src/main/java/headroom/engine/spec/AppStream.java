package headroom.engine.spec;

import org.jspecify.annotations.Nullable;

/** One pass over a workload. */
public interface AppStream extends AutoCloseable {
  /** Returns the next application, or null after the last. */
  @Nullable AppSpec next();

  @Override
  default void close() {}
}
