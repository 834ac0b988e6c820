package headroom.models.calculator;

import headroom.engine.api.Plugins;
import headroom.engine.input.Setting;
import headroom.engine.spec.Scenario;
import java.util.Optional;

/** Finds the calculator that a scenario selects. */
public final class Calculators {
  private static final String PROPERTY = "yarn.scheduler.capacity.resource-calculator";
  private static final String HADOOP_PACKAGE = "org.apache.hadoop.yarn.util.resource.";
  private static final String DEFAULT_CLASS = HADOOP_PACKAGE + "DefaultResourceCalculator";

  private Calculators() {}

  /** Returns the one that the {@code calculator} option names, else the one in the property. */
  public static Calculator selected(Scenario scenario, Plugins plugins) {
    Calculator calculator = named(scenario, plugins);
    Optional<Setting> types =
        scenario.properties().find("yarn.resource-types").filter(list -> !list.asList().isEmpty());
    if (calculator instanceof DefaultCalculator && types.isPresent()) {
      throw types
          .get()
          .invalid(
              "declares what the default calculator does not book, so Hadoop's ResourceManager"
                  + " would refuse to start",
              "set calculator: dominant (the DominantResourceCalculator), or leave the type out of"
                  + " this property, the nodes and the workload");
    }
    return calculator;
  }

  /** Returns whether it is the default one, which books one vcore for every container. */
  public static boolean selectsDefault(Scenario scenario) {
    String property = scenario.properties().text(PROPERTY, DEFAULT_CLASS);
    return scenario
        .options()
        .find("calculator")
        .map(choice -> choice.value().strip().equalsIgnoreCase("default"))
        .orElse(property.equals(DEFAULT_CLASS));
  }

  private static Calculator named(Scenario scenario, Plugins plugins) {
    return scenario
        .options()
        .find("calculator")
        .map(choice -> plugins.named(Calculator.class, choice))
        .or(() -> scenario.properties().find(PROPERTY).map(choice -> ofClass(choice, plugins)))
        .orElseGet(DefaultCalculator::new);
  }

  private static Calculator ofClass(Setting choice, Plugins plugins) {
    String className = choice.value().strip();
    if (className.equals(DEFAULT_CLASS)) {
      return new DefaultCalculator();
    }
    if (className.equals(HADOOP_PACKAGE + "DominantResourceCalculator")) {
      return new DominantCalculator();
    }
    return plugins.all(Calculator.class).stream()
        .filter(calculator -> calculator.getClass().getName().equals(className))
        .findFirst()
        .orElseThrow(
            () ->
                choice.invalid(
                    "is not a calculator that Headroom knows",
                    "write "
                        + HADOOP_PACKAGE
                        + "DefaultResourceCalculator or "
                        + HADOOP_PACKAGE
                        + "DominantResourceCalculator, or choose a plug-in with calculator in the"
                        + " scenario"));
  }
}
