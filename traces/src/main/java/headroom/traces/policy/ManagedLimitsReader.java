package headroom.traces.policy;

import headroom.engine.input.InputException;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.scaling.ManagedLimits;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Size;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the limits of EMR's managed scaling. The first group is the core nodes. */
final class ManagedLimitsReader {
  private static final String MOST = "MaximumCapacityUnits";
  private static final String MOST_CORE = "MaximumCoreCapacityUnits";
  private static final String MOST_ON_DEMAND = "MaximumOnDemandCapacityUnits";

  private enum UnitType {
    INSTANCES,
    VCPU,
    INSTANCE_FLEET_UNITS
  }

  private ManagedLimitsReader() {}

  static BoundPolicy read(PolicyBlock root, PolicyUse use, Warnings warnings) {
    root.allowing("ComputeLimits", "ScalingStrategy", "UtilizationPerformanceIndex");
    if (root.has("UtilizationPerformanceIndex")) {
      warnings.add(
          root.location(),
          "UtilizationPerformanceIndex changes nothing here, since Amazon does not publish its arithmetic");
    }
    PolicyBlock block =
        root.block("ComputeLimits")
            .allowing("UnitType", "MinimumCapacityUnits", MOST, MOST_CORE, MOST_ON_DEMAND);
    int least = block.nodes("MinimumCapacityUnits", 1, null);
    int most = block.nodes(MOST, 1, null);
    block.checkOrder("MinimumCapacityUnits", least, MOST, most);
    var limits =
        new ManagedLimits(
            least,
            most,
            Math.min(most, block.nodes(MOST_CORE, 1, most)),
            Math.min(most, block.nodes(MOST_ON_DEMAND, 0, most)),
            unitsPerNode(block.choice("UnitType", UnitType.class, null), use, warnings));
    int coreUnits = limits.unitsPerNode().get(0);
    if (coreUnits > limits.mostCore()) {
      throw new InputException(
          block.location(),
          "one core node counts as %s units, but the limits allow only %s"
              .formatted(coreUnits, limits.mostCore()),
          "raise the limits, or check UnitType");
    }
    List<ScaledGroup> groups = new ArrayList<>();
    for (NodeGroup group : use.groups()) {
      groups.add(
          groups.isEmpty()
              ? new ScaledGroup(
                  group.name(),
                  1,
                  limits.mostCore() / coreUnits,
                  block.key(limits.mostCore() < most ? MOST_CORE : MOST))
              : new ScaledGroup(
                  group.name(),
                  0,
                  (most - coreUnits) / limits.unitsPerNode().get(groups.size()),
                  block.key(MOST)));
    }
    warnOfMissingGroups(limits, use, warnings);
    return new BoundPolicy(limits, groups);
  }

  private static List<Integer> unitsPerNode(UnitType type, PolicyUse use, Warnings warnings) {
    if (type == UnitType.INSTANCE_FLEET_UNITS && use.units().isEmpty()) {
      warnings.add(
          Warning.assumption(
              use.location(),
              "each node is one unit of its instance fleet; give its WeightedCapacity in 'units'"));
    }
    if (!use.units().isEmpty() && use.units().size() != use.groups().size()) {
      throw new InputException(
          use.units().get(0).location(),
          "'units' does not match 'groups'",
          "give one number for each group");
    }
    return IntStream.range(0, use.groups().size())
        .mapToObj(
            i ->
                switch (type) {
                  case INSTANCES -> 1;
                  case VCPU -> (int) Math.max(1, use.groups().get(i).milliCores() / Size.MILLI);
                  case INSTANCE_FLEET_UNITS ->
                      use.units().isEmpty()
                          ? 1
                          : (int) Amounts.whole(use.units().get(i), 1, InputLimits.NODES);
                })
        .toList();
  }

  private static void warnOfMissingGroups(ManagedLimits limits, PolicyUse use, Warnings warnings) {
    List<NodeGroup> tasks = use.groups().subList(1, use.groups().size());
    if (tasks.isEmpty() && limits.mostCore() < limits.most()) {
      warnings.add(
          use.location(),
          "the policy never grows past " + MOST_CORE + ", since 'groups' names no task group");
    } else if (limits.mostOnDemand() < limits.most()
        && tasks.stream().allMatch(group -> group.spot() == null)) {
      warnings.add(
          use.location(),
          "EMR would use spot nodes beyond "
              + MOST_ON_DEMAND
              + ", but no task group has 'spot', so here they are on demand and are never lost");
    } else if (limits.mostOnDemand() > limits.mostCore()
        && !tasks.isEmpty()
        && tasks.stream().allMatch(group -> group.spot() != null)) {
      warnings.add(
          use.location(),
          "EMR would use on-demand task nodes up to "
              + MOST_ON_DEMAND
              + ", but 'groups' names none, so here they are spot nodes");
    }
  }
}
