package headroom.models.control;

import headroom.engine.scaling.Autoscaling;
import headroom.engine.scaling.DataprocPolicy;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.SpotSpec;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** What Google's and Amazon's clusters do where a scenario does not say. */
final class VendorDefaults {
  static final String DRAIN_TIMEOUT =
      "yarn.resourcemanager.nodemanager-graceful-decommission-timeout-secs";

  private static final long DATAPROC_STARTUP_MS = 120_000;
  private static final long EMR_STARTUP_MS = 330_000;
  private static final long GOOGLE_NOTICE_MS = 30_000;
  private static final long AWS_NOTICE_MS = 120_000;
  private static final int DRAIN_TIMEOUT_SECONDS = 3600;

  private VendorDefaults() {}

  static Optional<Autoscaling> policyOf(Scenario scenario, NodeGroup group) {
    return scenario.autoscaling().stream()
        .filter(
            entry -> entry.groups().stream().anyMatch(scaled -> scaled.name().equals(group.name())))
        .findFirst();
  }

  static long startupMs(Autoscaling entry) {
    return Objects.requireNonNullElse(
        entry.startupMs(),
        entry.policy() instanceof DataprocPolicy ? DATAPROC_STARTUP_MS : EMR_STARTUP_MS);
  }

  /** A spot group without a policy names no vendor, and gets the shorter of their times. */
  static long startupMs(Scenario scenario, NodeGroup group) {
    return policyOf(scenario, group).map(VendorDefaults::startupMs).orElse(DATAPROC_STARTUP_MS);
  }

  static long noticeMs(Scenario scenario, NodeGroup group, SpotSpec spot) {
    boolean google =
        policyOf(scenario, group)
            .filter(entry -> entry.policy() instanceof DataprocPolicy)
            .isPresent();
    return Objects.requireNonNullElse(spot.noticeMs(), google ? GOOGLE_NOTICE_MS : AWS_NOTICE_MS);
  }

  /** Returns Hadoop's timeout of a drain, which EMR uses. */
  static long drainTimeoutMs(Scenario scenario) {
    int seconds = scenario.properties().intValue(DRAIN_TIMEOUT, DRAIN_TIMEOUT_SECONDS);
    return seconds < 0 ? Scenario.NEVER : seconds * 1000L;
  }

  /** Before image 2.2, Dataproc counts cores only under the dominant calculator. */
  static boolean countsVcores(DataprocPolicy policy, Scenario scenario) {
    return policy.image().countsCores()
        || scenario
            .options()
            .find("calculator")
            .or(() -> scenario.properties().find("yarn.scheduler.capacity.resource-calculator"))
            .filter(name -> name.value().toLowerCase(Locale.ROOT).contains("dominant"))
            .isPresent();
  }
}
