package headroom.engine.scaling;

import headroom.engine.input.Location;
import java.util.List;

/**
 * EMR's custom automatic scaling.
 *
 * @param byGroup the rules of each {@link ScaledGroup}, in the same order
 */
public record EmrRules(List<List<Rule>> byGroup) implements ScalingPolicy {
  /** How often EMR publishes its metrics. */
  public static final long METRIC_INTERVAL_MS = 300_000;

  /** What to do when an alarm is raised. */
  public record Rule(
      String name,
      Alarm alarm,
      Adjustment adjustment,
      int amount,
      long cooldownMs,
      Location location) {}

  /** A condition that must hold for some periods in a row. */
  public record Alarm(
      Metric metric,
      Statistic statistic,
      Operator operator,
      double threshold,
      long periodMs,
      int periods) {}

  /** The metrics that a simulation has. */
  public enum Metric {
    MEMORY_AVAILABLE_PERCENTAGE("YARNMemoryAvailablePercentage", 100),
    CONTAINER_PENDING_RATIO("ContainerPendingRatio"),
    CONTAINER_PENDING("ContainerPending"),
    CONTAINER_ALLOCATED("ContainerAllocated"),
    CONTAINER_RESERVED("ContainerReserved"),
    MEMORY_AVAILABLE_MB("MemoryAvailableMB"),
    MEMORY_ALLOCATED_MB("MemoryAllocatedMB"),
    MEMORY_RESERVED_MB("MemoryReservedMB"),
    MEMORY_TOTAL_MB("MemoryTotalMB"),
    APPS_PENDING("AppsPending"),
    APPS_RUNNING("AppsRunning"),
    IS_IDLE("IsIdle", 1);

    private final String cloudWatchName;
    private final double most;

    Metric(String cloudWatchName) {
      this(cloudWatchName, Double.POSITIVE_INFINITY);
    }

    Metric(String cloudWatchName, double most) {
      this.cloudWatchName = cloudWatchName;
      this.most = most;
    }

    public String cloudWatchName() {
      return cloudWatchName;
    }

    /** Returns its largest value. The smallest of each is 0. */
    public double most() {
      return most;
    }
  }

  /** How the data points of one period become one value. */
  public enum Statistic {
    AVERAGE,
    SUM,
    MINIMUM,
    MAXIMUM,
    SAMPLE_COUNT
  }

  /** How that value is compared with the threshold. */
  public enum Operator {
    GREATER_THAN,
    GREATER_THAN_OR_EQUAL,
    LESS_THAN,
    LESS_THAN_OR_EQUAL;

    public boolean holds(double value, double threshold) {
      return switch (this) {
        case GREATER_THAN -> value > threshold;
        case GREATER_THAN_OR_EQUAL -> value >= threshold;
        case LESS_THAN -> value < threshold;
        case LESS_THAN_OR_EQUAL -> value <= threshold;
      };
    }
  }

  /** What a rule's amount means. */
  public enum Adjustment {
    CHANGE_IN_CAPACITY,
    PERCENT_CHANGE_IN_CAPACITY,
    EXACT_CAPACITY
  }
}
