package headroom.models.fair.config;

import headroom.engine.resources.Resources;
import java.util.List;

/** Resources as an allocation file gives them: fixed, or as fractions of the cluster. */
public sealed interface Amount {
  /** Returns what it comes to on a cluster. */
  Resources on(Resources cluster);

  /** The same on any cluster. A type without a bound is {@link Long#MAX_VALUE}. */
  record Fixed(Resources resources) implements Amount {
    @Override
    public Resources on(Resources cluster) {
      return resources;
    }
  }

  /** A fraction of each type, rounded down. */
  record Fractions(List<Double> byType) implements Amount {
    @Override
    public Resources on(Resources cluster) {
      return Resources.generate(
          cluster.types(), type -> (long) (cluster.get(type) * byType.get(type)));
    }
  }
}
