package headroom.models.fair.config;

import headroom.engine.input.Setting;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.DefaultCalculator;
import headroom.models.calculator.DominantCalculator;
import java.util.Arrays;
import java.util.Locale;

/** How a queue orders its children or applications, and divides its share among them. */
public enum Policy {
  FAIR("FairSharePolicy"),
  DRF("DominantResourceFairnessPolicy"),
  FIFO("FifoPolicy");

  private static final String HADOOP_PACKAGE =
      "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.policies.";
  private static final Calculator BY_MEMORY = new DefaultCalculator();
  private static final Calculator BY_DOMINANT_SHARE = new DominantCalculator();

  private final String hadoopClass;

  Policy(String hadoopClass) {
    this.hadoopClass = hadoopClass;
  }

  static Policy parse(Setting setting) {
    String text = setting.value().strip();
    return Arrays.stream(values())
        .filter(
            policy ->
                text.equalsIgnoreCase(policy.name())
                    || text.equals(HADOOP_PACKAGE + policy.hadoopClass))
        .findFirst()
        .orElseThrow(
            () -> setting.invalid("is not a policy that Headroom models", "use fair, drf or fifo"));
  }

  /** Returns what decides whether one amount is less than another. */
  public Calculator calculator() {
    return this == DRF ? BY_DOMINANT_SHARE : BY_MEMORY;
  }

  /** Returns how many resource types, from memory on, have a fair share under a queue with it. */
  public int typesShared(int types) {
    return this == DRF ? types : 1;
  }

  /** Returns the word that stands in the file. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns whether a parent with this policy may have a child with another. */
  public boolean allowsChild(Policy child) {
    return this == DRF || (this == FAIR && child != DRF);
  }
}
