package headroom.models.fidelity;

import headroom.engine.input.Warnings;
import headroom.engine.spec.Scenario;
import headroom.models.release.AsynchronousScheduling;
import headroom.models.release.HadoopRelease;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How far a run is from a release whose own rules are not modelled. {@code docs/releases.md} gives
 * the method.
 *
 * @param rules the scheduler and, for the Capacity Scheduler, its calculator
 * @param medianPercent the error of the mean wait, over the scenarios
 */
record ReleaseGap(
    String release, String rules, int scenarios, int medianPercent, int worstPercent) {
  private static final String DEFAULT = "the default calculator";
  private static final String DOMINANT = "the dominant calculator";
  private static final String FAIR = "the Fair Scheduler";
  private static final String FIFO = "the FIFO scheduler";

  private static final List<ReleaseGap> MEASURED =
      List.of(
          new ReleaseGap("3.1.1", DEFAULT, 33, 12, 92),
          new ReleaseGap("3.1.1", DOMINANT, 9, 11, 89),
          new ReleaseGap("3.1.1", FAIR, 9, 2, 7),
          new ReleaseGap("3.1.1", FIFO, 3, 0, 0),
          new ReleaseGap("2.10.2", DEFAULT, 30, 5, 197),
          new ReleaseGap("2.10.2", DOMINANT, 9, 25, 89),
          new ReleaseGap("2.10.2", FAIR, 9, 0, 2),
          new ReleaseGap("2.10.2", FIFO, 3, 0, 0));

  private static final HadoopRelease OLDEST_EXACT = HadoopRelease.named("3.3.0");

  /** Warns if the scenario names a release that a run does not repeat exactly. */
  static void warn(Scenario scenario, Warnings warnings) {
    scenario
        .options()
        .find(HadoopRelease.KEY)
        .ifPresent(
            name -> remarks(scenario).forEach(remark -> warnings.add(name.location(), remark)));
  }

  private static List<String> remarks(Scenario scenario) {
    HadoopRelease release = HadoopRelease.of(scenario);
    if (release.compareTo(OLDEST_EXACT) < 0) {
      return List.of(
          "Hadoop %s runs under the rules of 3.3, with its own list of settings%s"
              .formatted(release, measured(release, rulesOf(scenario))));
    }
    List<String> remarks = new ArrayList<>();
    if (release.compareTo(HadoopRelease.DEFAULT) > 0) {
      remarks.add(
          "Hadoop %s is later than any release that has been compared, and runs as %s"
              .formatted(release, HadoopRelease.DEFAULT));
    }
    if (AsynchronousScheduling.isOnByDefault(scenario)
        && scenario.options().find("pacing").isEmpty()) {
      remarks.add(
          "Hadoop %s schedules asynchronously unless %s is false; here %s"
              .formatted(
                  release,
                  AsynchronousScheduling.PROPERTY,
                  PropertyTable.OFF_HEARTBEAT.replace('`', '\'')));
    }
    return remarks;
  }

  /** One release of Hadoop 2 was measured, and one of Hadoop 3. */
  private static String measured(HadoopRelease release, String rules) {
    return MEASURED.stream()
        .filter(gap -> gap.rules.equals(rules))
        .filter(gap -> HadoopRelease.named(gap.release).major() == release.major())
        .map(gap -> gap.describe(release))
        .findFirst()
        .orElse("");
  }

  private String describe(HadoopRelease stated) {
    boolean sameLine = HadoopRelease.named(release).line().equals(stated.line());
    return ("; against the real %s%s, with %s, the mean wait was off by %s%% in the median of %s"
            + " scenarios and by %s%% at worst")
        .formatted(
            release,
            sameLine ? "" : ", the nearest that was measured",
            rules,
            medianPercent,
            scenarios,
            worstPercent);
  }

  private static String rulesOf(Scenario scenario) {
    String calculator =
        scenario
            .options()
            .text(
                "calculator",
                scenario
                    .properties()
                    .text(PropertyTable.CAPACITY_PREFIX + "resource-calculator", "default"));
    return switch (scenario.scheduler().value()) {
      case "capacity" ->
          calculator.toLowerCase(Locale.ROOT).contains("dominant") ? DOMINANT : DEFAULT;
      case "fair" -> FAIR;
      case "fifo" -> FIFO;
      default -> "";
    };
  }
}
