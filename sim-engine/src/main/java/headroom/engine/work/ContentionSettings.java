package headroom.engine.work;

import headroom.engine.input.Setting;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * What decides how the tasks of a run share cores.
 *
 * @param assumedCpu the factor on the CPU use of each stage that has no figure of its own
 * @param recordedCgroups those under which recorded work ran: the scenario's, before any override
 * @param recordedNodes likewise
 */
public record ContentionSettings(
    double assumedCpu, Cgroups cgroups, Cgroups recordedCgroups, List<NodeGroup> recordedNodes) {
  public static final String CONTENTION = "contention";
  public static final String ASSUMED_CPU = "assumed-cpu";
  public static final int LARGEST_FACTOR = 1000;

  /** Reads a scenario's settings; there are none if it turns contention off. */
  public static Optional<ContentionSettings> read(
      Scenario scenario, Function<Scenario, Cgroups> cgroupsOf) {
    double assumedCpu = assumedCpu(scenario);
    if (!scenario.options().find(CONTENTION).map(ContentionSettings::isOn).orElse(true)) {
      return Optional.empty();
    }
    Scenario own = scenario.withoutOverrides();
    return Optional.of(
        new ContentionSettings(
            assumedCpu, cgroupsOf.apply(scenario), cgroupsOf.apply(own), own.nodes()));
  }

  /** Returns a scenario's factor on assumed CPU use. */
  public static double assumedCpu(Scenario scenario) {
    return scenario.options().find(ASSUMED_CPU).map(ContentionSettings::factor).orElse(1.0);
  }

  /** Returns the cores for each MiB of the recorded nodes that have the fewest for their memory. */
  double recordedCoresPerMb() {
    return leastOfRecordedNodes(recordedCgroups::coresPerMb);
  }

  /** Returns the cap for each vcore under which recorded work ran, were it on these nodes. */
  double recordedCapPerVcore(NodeGroup nodes) {
    return recordedNodes.stream()
        .filter(group -> group.name().equals(nodes.name()) && group.milliCores() > 0)
        .mapToDouble(recordedCgroups::capPerVcore)
        .findFirst()
        .orElseGet(() -> leastOfRecordedNodes(recordedCgroups::capPerVcore));
  }

  /** A group without nodes only stands ready for a what-if, unless there is no other. */
  private double leastOfRecordedNodes(ToDoubleFunction<NodeGroup> figure) {
    boolean anyNode = recordedNodes.stream().anyMatch(group -> group.count() > 0);
    return recordedNodes.stream()
        .filter(group -> group.milliCores() > 0 && (group.count() > 0 || !anyNode))
        .mapToDouble(figure)
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  private static boolean isOn(Setting contention) {
    // A tool that rewrites YAML 1.1 turns on and off into true and false.
    return switch (contention.value().strip().toLowerCase(Locale.ROOT)) {
      case "on", "true" -> true;
      case "off", "false" -> false;
      default -> throw contention.invalid("is not known", "use on or off");
    };
  }

  private static double factor(Setting assumed) {
    if (assumed.asDouble() < 0 || assumed.asDouble() > LARGEST_FACTOR) {
      throw assumed.invalid(
          "is not from 0 to " + LARGEST_FACTOR,
          "write a factor on the assumed CPU use, such as 0.5 for half");
    }
    return assumed.asDouble();
  }
}
