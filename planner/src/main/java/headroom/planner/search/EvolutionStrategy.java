package headroom.planner.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.apache.commons.math3.random.MersenneTwister;

/**
 * Searches around a change with Commons Math's CMA-ES, which finds what helps only together.
 *
 * <p>The optimiser asks for one point at a time, but draws a whole generation before it looks at
 * any cost. So it is started again, with the same seed, for each generation: it gets the costs that
 * are known, and the points that it then asks for are run side by side.
 */
final class EvolutionStrategy {
  private static final int POPULATION = 12;
  private static final int GENERATIONS = 6;
  private static final int MOST_DIMENSIONS = 16;
  private static final double SIGMA_STEPS = 1;
  private static final double FARTHEST_STEPS = 8;
  private static final double COST_IF_INVALID = 1e9;

  private final SearchSpace space;
  private final SearchRuns runs;
  private final ScoredChange centre;
  private final int seed;
  private final List<Tunable.Dimension> dimensions;

  /** Of the points that the optimiser has asked for, in that order. */
  private final List<Double> costs = new ArrayList<>();

  EvolutionStrategy(SearchSpace space, SearchRuns runs, ScoredChange centre, int seed) {
    this.space = space;
    this.runs = runs;
    this.centre = centre;
    this.seed = seed;
    dimensions = chooseDimensions();
  }

  /** Returns the best change that it finds, or else the centre. */
  ScoredChange search(Predicate<ScoredChange> done) {
    ScoredChange best = centre;
    costs.add(centre.score().cost());
    for (int generation = 0;
        generation < GENERATIONS && dimensions.size() > 1 && runs.left() > 0 && !done.test(best);
        generation++) {
      List<SortedMap<String, String>> changes = nextGeneration();
      for (ScoredChange change : runs.score(changes)) {
        best = change.score().beats(best.score(), 0) ? change : best;
      }
      changes.forEach(
          change ->
              costs.add(runs.find(change).map(run -> run.score().cost()).orElse(COST_IF_INVALID)));
    }
    return best;
  }

  /** Draws some, since runs are too few for all. Shares, and what bears on a miss, are likelier. */
  private List<Tunable.Dimension> chooseDimensions() {
    var random = new SplittableRandom(seed);
    Map<Tunable.Dimension, Double> tickets = new LinkedHashMap<>();
    for (Tunable.Dimension dimension : space.dimensions()) {
      double weight =
          (dimension.kind() == SettingKind.SHARE ? 6 : 1)
              * (centre.score().miss(dimension.queue()) > 0 ? 2 : 1)
              * (centre.values().containsKey(dimension.key()) ? 2 : 1);
      tickets.put(dimension, -StrictMath.log(random.nextDouble()) / weight);
    }
    return tickets.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .limit(MOST_DIMENSIONS)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns none once the optimiser has converged. */
  private List<SortedMap<String, String>> nextGeneration() {
    Iterator<Double> known = costs.iterator();
    List<SortedMap<String, String>> asked = new ArrayList<>();
    MultivariateFunction cost =
        point -> {
          if (known.hasNext()) {
            return known.next();
          }
          asked.add(change(point));
          return 0;
        };
    int generations = costs.size() / POPULATION + 1;
    new CMAESOptimizer(generations, 0, true, 0, 0, new MersenneTwister(seed), false, null)
        .optimize(
            MaxEval.unlimited(),
            new ObjectiveFunction(cost),
            GoalType.MINIMIZE,
            new InitialGuess(filled(0)),
            new SimpleBounds(filled(-FARTHEST_STEPS), filled(FARTHEST_STEPS)),
            new CMAESOptimizer.Sigma(filled(SIGMA_STEPS)),
            new CMAESOptimizer.PopulationSize(POPULATION));
    return asked;
  }

  private SortedMap<String, String> change(double[] point) {
    return space.edited(
        centre.values(),
        values ->
            space.move(
                values,
                dimension ->
                    dimensions.contains(dimension) ? point[dimensions.indexOf(dimension)] : 0));
  }

  private double[] filled(double value) {
    double[] vector = new double[dimensions.size()];
    Arrays.fill(vector, value);
    return vector;
  }
}
