package headroom.models.yarn;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.Scenario;
import headroom.engine.work.Cgroups;
import headroom.models.calculator.Calculators;
import java.util.List;

/** Reads how NodeManagers limit the CPU of containers. */
public final class CgroupProperties {
  private static final String NODE = "yarn.nodemanager.";
  public static final String STRICT = Cgroups.STRICT_PROPERTY;
  private static final String EXECUTOR = NODE + "container-executor.class";
  private static final String HANDLER = NODE + "linux-container-executor.resources-handler.class";
  private static final String ENABLED = NODE + "resource.cpu.enabled";
  private static final String PERCENT = NODE + "resource.percentage-physical-cpu-limit";
  private static final int ALL_CORES = 100;

  private CgroupProperties() {}

  /** Mirrors the choice of a CPU handler in {@code ResourceHandlerModule}. */
  static Cgroups read(Scenario scenario) {
    Settings properties = scenario.properties();
    if (!properties.text(EXECUTOR, "").endsWith("LinuxContainerExecutor")
        || !(properties.flag(ENABLED, false)
            || properties.text(HANDLER, "").endsWith("CgroupsLCEResourcesHandler"))) {
      return new Cgroups(Cgroups.Mode.NONE, ALL_CORES, booksVcores(scenario));
    }
    return new Cgroups(
        properties.flag(STRICT, false) ? Cgroups.Mode.STRICT : Cgroups.Mode.SHARES,
        properties.find(PERCENT).map(CgroupProperties::percent).orElse(ALL_CORES),
        booksVcores(scenario));
  }

  /** Warns of a switch that is on, and that a NodeManager would pass over. */
  static void warn(Scenario scenario, Warnings warnings) {
    if (read(scenario).mode() != Cgroups.Mode.NONE) {
      return;
    }
    for (String name : List.of(ENABLED, STRICT)) {
      scenario
          .properties()
          .find(name)
          .filter(Setting::asBoolean)
          .ifPresent(
              setting ->
                  warnings.add(
                      setting.location(),
                      "%s has no effect, as in Hadoop: cgroups need the LinuxContainerExecutor in %s, and %s"
                          .formatted(name, EXECUTOR, ENABLED)));
    }
  }

  /** Mirrors {@code NodeManagerHardwareUtils.getNodeCpuPercentage}. */
  private static int percent(Setting limit) {
    if (limit.asInt() <= 0) {
      throw limit.invalid("is not positive, which Hadoop refuses too", "write 1 to 100");
    }
    return Math.min(ALL_CORES, limit.asInt());
  }

  private static boolean booksVcores(Scenario scenario) {
    return switch (scenario.scheduler().value()) {
      case "fifo" -> false;
      case "capacity" -> !Calculators.selectsDefault(scenario);
      default -> true;
    };
  }
}
