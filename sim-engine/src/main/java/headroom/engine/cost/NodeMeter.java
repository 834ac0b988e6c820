package headroom.engine.cost;

import headroom.engine.nodes.NodeState;
import headroom.engine.spec.NodeGroup;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Divides the price of one node among its containers, as time passes. */
final class NodeMeter {
  static final double HOUR_MS = 3_600_000;
  private static final long LEAST_BILLED_MS = 60_000;

  /** What a group's nodes have cost so far. */
  static final class GroupCost {
    final double pricePerMs;
    final Map<CostItem.Purpose, Double> unheld = new EnumMap<>(CostItem.Purpose.class);
    double billedMs;

    GroupCost(NodeGroup group) {
      pricePerMs = Objects.requireNonNullElse(group.price(), 0.0) / HOUR_MS;
    }

    private void add(CostItem.Purpose purpose, double ms) {
      unheld.merge(purpose, pricePerMs * ms, Double::sum);
    }
  }

  private final GroupCost group;
  private NodeState state = NodeState.ABSENT;
  private long orderedMs;
  private long readMs;
  private int containers;
  private double heldShare;

  /** What a container with the whole node would have paid since the run began. */
  private double reading;

  NodeMeter(GroupCost group) {
    this.group = group;
  }

  /** Both vendors bill whole seconds, and at least a minute. */
  static long billedMs(long lifeMs) {
    return Math.max(LEAST_BILLED_MS, (lifeMs + 999) / 1000 * 1000);
  }

  /** A container pays its share of the difference between two readings. */
  double read(long nowMs) {
    double ms = (double) (nowMs - readMs);
    readMs = nowMs;
    if (ms > 0 && state != NodeState.ABSENT && group.pricePerMs > 0) {
      // Dominant shares in different resources can add up to more than the node.
      reading += group.pricePerMs * ms / Math.max(1, heldShare);
      group.add(
          switch (state) {
            case STARTING -> CostItem.Purpose.STARTING;
            case DRAINING -> CostItem.Purpose.DRAINING;
            default -> CostItem.Purpose.IDLE;
          },
          ms * Math.max(0, 1 - heldShare));
    }
    return reading;
  }

  /** Adds a container's share or, with -1, takes it away, and returns the reading. */
  double changeHeld(double share, int sign, long nowMs) {
    read(nowMs);
    containers += sign;
    heldShare = containers == 0 ? 0 : heldShare + sign * share;
    return reading;
  }

  void enter(NodeState next, long nowMs) {
    read(nowMs);
    if (state == NodeState.ABSENT) {
      orderedMs = nowMs;
    } else if (next == NodeState.ABSENT) {
      long lifeMs = nowMs - orderedMs;
      group.billedMs += (double) billedMs(lifeMs);
      group.add(CostItem.Purpose.ROUNDING, (double) (billedMs(lifeMs) - lifeMs));
    }
    state = next;
  }
}
