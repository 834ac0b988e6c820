package headroom.engine.cluster;

import headroom.engine.resources.Resources;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** One object for each size of container, which then stays in the processor's cache. */
final class SharedSizes {
  private static final int MOST_KEPT = 1024;

  private final Map<Resources, Resources> sizes = new HashMap<>();

  Resources of(Resources size) {
    if (sizes.size() == MOST_KEPT) {
      sizes.clear();
    }
    return Objects.requireNonNullElse(sizes.putIfAbsent(size, size), size);
  }
}
