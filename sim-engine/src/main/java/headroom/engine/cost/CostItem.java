package headroom.engine.cost;

import java.util.Locale;

/**
 * A part of the bill. Work is charged to a queue and a user, and the rest to a node group; the
 * names that do not apply are empty.
 */
public record CostItem(
    CostItem.Purpose purpose, String queue, String user, String group, double cost) {
  /** What the money was spent on. */
  public enum Purpose {
    WORK,
    /** Tries at tasks that were thrown away, and tasks that ran again for their lost output. */
    REDONE,
    /** The part of running nodes that no container held. */
    IDLE,
    STARTING,
    /** The part of draining nodes that no container held. */
    DRAINING,
    /** What whole seconds and the minimum of a minute add. */
    ROUNDING;

    /** Returns the word that stands in the tables. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
