package headroom.planner.plan;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Spelling;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.traces.generate.GrowthFactors;
import headroom.traces.scenario.NodeShape;
import java.util.List;
import java.util.OptionalInt;

/**
 * What to plan for.
 *
 * @param group the name of the nodes whose number is sought
 * @param targets for the applications; they decide the size
 * @param budgets targets for cost and node hours, which rise with the size and are only checked
 * @param growths factors of the load; empty for the scenario's own
 * @param spare how many of the group's nodes may have failed
 * @param shapes node types to choose from; empty for the group's own
 * @param mostNodes the largest size that is tried
 * @param seeds how many to try where chance enters; empty for the default
 */
public record PlanRequest(
    RunSpec spec,
    String group,
    List<Target> targets,
    List<Target> budgets,
    List<Double> growths,
    int spare,
    List<NodeShape> shapes,
    int mostNodes,
    OptionalInt seeds) {
  public static final int DEFAULT_MOST_NODES = 100_000;

  private static final int MOST_SEEDS = 1000;

  public PlanRequest {
    require(
        seeds.stream().allMatch(count -> count > 0 && count <= MOST_SEEDS),
        "--seeds",
        "the number of seeds is out of range",
        "use 1 to " + MOST_SEEDS);
    require(
        !targets.isEmpty(),
        "--target",
        budgets.isEmpty() ? "no target is given" : "a budget alone asks for no nodes at all",
        "add a target for the applications, such as --target 'p95_wait<=5m'");
    require(
        growths.stream().allMatch(factor -> factor > 0 && factor <= GrowthFactors.LARGEST),
        "--growth",
        "a factor is out of range",
        "use factors above 0 and up to " + GrowthFactors.LARGEST + ", such as 1,1.5,2");
    require(mostNodes > 0, "--max-nodes", mostNodes + " is out of range", "use 1 or more");
    require(
        spare >= 0 && spare < mostNodes,
        "--spare",
        spare + " is out of range",
        "use 0 or more, and less than --max-nodes");
  }

  /** Takes the targets and the budgets in one list. */
  public PlanRequest(
      RunSpec spec,
      String group,
      List<Target> targets,
      List<Double> growths,
      int spare,
      List<NodeShape> shapes,
      int mostNodes,
      OptionalInt seeds) {
    this(
        spec,
        group,
        targets.stream().filter(target -> !target.isBudget()).toList(),
        targets.stream().filter(Target::isBudget).toList(),
        growths,
        spare,
        shapes,
        mostNodes,
        seeds);
  }

  /**
   * Returns whether the runs have a bill. The price of a type alone would leave out other groups.
   */
  boolean hasPrices(Scenario scenario) {
    return scenario.nodes().stream().anyMatch(nodes -> nodes.price() != null)
        || (!shapes.isEmpty() && scenario.nodes().size() == 1);
  }

  /** Returns the nodes that are to be counted. */
  NodeGroup findGroup(Scenario scenario) {
    ScaledGroup scaled = scenario.scalingOf(group).orElse(null);
    if (scaled != null) {
      throw new InputException(
          Location.of("--size"),
          "a policy decides the number of nodes in '" + group + "'",
          "size a fixed cluster with --set autoscaling=off, or try the policy's maximum with compare --vary "
              + scaled.mostKey()
              + "=FROM..TO:STEP");
    }
    return scenario.nodes().stream()
        .filter(nodes -> nodes.name().equals(group))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    Location.of("--size"),
                    "the scenario has no group of nodes named '" + group + "'",
                    Spelling.suggest(
                        group, scenario.nodes().stream().map(NodeGroup::name).toList())));
  }

  private static void require(boolean holds, String flag, String problem, String remedy) {
    if (!holds) {
      throw new InputException(Location.of(flag), problem, remedy);
    }
  }
}
