package headroom.engine.cost;

import java.util.List;

/**
 * What a run's nodes cost.
 *
 * @param items add up to the cost; empty if no node has a price
 */
public record Bill(double nodeHours, double cost, List<CostItem> items) {
  public static final Bill NONE = new Bill(0, 0, List.of());
}
