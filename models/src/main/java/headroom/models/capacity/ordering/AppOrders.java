package headroom.models.capacity.ordering;

import headroom.engine.api.Plugins;
import headroom.engine.input.Setting;
import headroom.models.capacity.config.QueueConfig;
import java.util.HashMap;
import java.util.Map;

/** Finds the ordering that a leaf queue names. */
public final class AppOrders {
  private final Plugins plugins;
  private final Map<String, AppOrder> found = new HashMap<>();

  public AppOrders(Plugins plugins) {
    this.plugins = plugins;
  }

  public AppOrder of(QueueConfig leaf) {
    Setting policy = leaf.appOrdering();
    return switch (policy.value()) {
      // Hadoop's variants differ only for recovered applications and enforced partitions.
      case "fifo", "fifo-for-pending-apps", "fifo-with-partitions" -> new FifoOrder();
      case "fair" -> new FairOrder(leaf.sizeBasedWeight());
      default ->
          found.computeIfAbsent(policy.value(), unused -> plugins.named(AppOrder.class, policy));
    };
  }
}
