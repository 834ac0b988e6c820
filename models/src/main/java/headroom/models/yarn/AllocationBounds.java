package headroom.models.yarn;

import headroom.engine.cluster.Partition;
import headroom.engine.cluster.Topology;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import java.util.List;

/** The resource types, and the smallest and largest container, as the properties set them. */
public final class AllocationBounds {
  private static final String TYPES = "yarn.resource-types";

  private AllocationBounds() {}

  public static ResourceTypes resourceTypes(Settings properties) {
    return ResourceTypes.with(properties.find(TYPES).map(Setting::asList).orElse(List.of()), 1);
  }

  public static Resources minimum(Settings properties, ResourceTypes types) {
    return bound(properties, types, "minimum", Resources.of(1024, 1, 0));
  }

  public static Resources maximum(Settings properties, ResourceTypes types) {
    return bound(properties, types, "maximum", Resources.of(8192, 4, Long.MAX_VALUE));
  }

  /** Returns the configured maximum, capped type by type by the largest present node, if any. */
  public static Resources capByNodes(Resources configured, Topology topology) {
    if (topology.presentNodes() == 0) {
      return configured;
    }
    Resources largest = topology.types().zero();
    for (Partition partition : topology.partitions()) {
      for (Resources capacity : partition.capacities()) {
        largest = largest.max(capacity);
      }
    }
    return configured.min(largest);
  }

  /** Refuses a request that is negative or above the maximum in any type, before rounding. */
  public static void check(Resources asked, Resources maximum, ResourceTypes types) throws Refusal {
    for (int type = 0; type < types.count(); type++) {
      if (asked.get(type) < 0 || asked.get(type) > maximum.get(type)) {
        throw new Refusal(
            "asks for "
                + types.format(type, asked.get(type))
                + ", but the maximum allocation is "
                + types.format(type, maximum.get(type)));
      }
    }
  }

  private static Resources bound(
      Settings properties, ResourceTypes types, String kind, Resources defaults) {
    return Resources.generate(
        types.count(),
        type -> {
          long fallback =
              switch (type) {
                case Resources.MEMORY ->
                    properties.longValue(
                        "yarn.scheduler." + kind + "-allocation-mb", defaults.memoryMb());
                case Resources.VCORES ->
                    properties.longValue(
                        "yarn.scheduler." + kind + "-allocation-vcores", defaults.vcores());
                default -> defaults.get(2);
              };
          return properties.longValue(
              TYPES + "." + types.names().get(type) + "." + kind + "-allocation", fallback);
        });
  }
}
