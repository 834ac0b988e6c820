package headroom.traces.generate;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import headroom.engine.spec.Size;
import headroom.traces.io.Amounts;
import headroom.traces.io.Block;
import headroom.traces.io.InputLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.distribution.EnumeratedDistribution;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.ParetoDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.Pair;

/** A quantity of a generator's spec: a constant, a list to choose from, or a distribution. */
final class Draw {
  /** How a kind of quantity is written, and the most that it may be. */
  record Unit(ToDoubleFunction<Setting> parser, long most) {
    static final Unit MS = new Unit(time -> (double) Amounts.timeMs(time), InputLimits.TIME_MS);
    static final Unit MB =
        new Unit(memory -> (double) Amounts.memoryMb(memory), InputLimits.MEMORY_MB);

    static Unit upTo(long most) {
      return new Unit(number -> Amounts.number(number, 0, most), most);
    }
  }

  private static final List<String> KINDS =
      List.of("uniform", "normal", "lognormal", "exponential", "pareto", "choice");
  private static final double NORMAL_P95 = 1.6448536269514722;
  private static final long LARGEST_WEIGHT_OR_SHAPE = 1_000_000_000;

  private final DoubleSupplier values;
  private final boolean continuous;

  private Draw(DoubleSupplier values, boolean continuous) {
    this.values = values;
    this.continuous = continuous;
  }

  private static Draw constant(double value) {
    return new Draw(() -> value, false);
  }

  /** Reads a key that may be left out. */
  static Draw read(Block block, String key, Unit unit, double fallback, RandomGenerator random) {
    return block.tree(key).map(tree -> read(tree, unit, random)).orElse(constant(fallback));
  }

  static Draw read(SettingTree tree, Unit unit, RandomGenerator random) {
    if (tree.children().isEmpty()) {
      return constant(unit.parser().applyAsDouble(Block.scalar(tree)));
    }
    if (tree.isList()) {
      return choice(
          tree.children().stream()
              .map(item -> new Setting(tree.name(), Block.scalar(item).value(), item.location()))
              .toList(),
          List.of(),
          unit,
          random);
    }
    Setting kind =
        tree.child("dist")
            .map(Block::scalar)
            .orElseThrow(
                () ->
                    new InputException(
                        tree.location(),
                        "'" + tree.name() + "' does not say which distribution it has",
                        "add dist: with one of " + String.join(", ", KINDS)));
    Block block = new Block(tree, "a " + kind.value() + " distribution", keysOf(kind));
    if (kind.value().equals("choice")) {
      if (block.tree("values").isEmpty()) {
        throw block.missing("values");
      }
      return choice(block.texts("values"), block.texts("weights"), unit, random);
    }
    double least = block.find("min").map(unit.parser()::applyAsDouble).orElse(0.0);
    double most = block.find("max").map(unit.parser()::applyAsDouble).orElse((double) unit.most());
    if (most < least) {
      throw block.get("max").invalid("is below min", "swap the two");
    }
    DoubleSupplier unbounded = distribution(kind.value(), block, unit, random);
    return new Draw(() -> Math.max(least, Math.min(most, unbounded.getAsDouble())), true);
  }

  /** Returns the next value. */
  double next() {
    return values.getAsDouble();
  }

  long nextWhole() {
    return Math.round(next());
  }

  /** Returns thousandths: a fraction stays if it was written, but a distribution draws wholes. */
  long nextThousandths() {
    return continuous ? nextWhole() * Size.MILLI : Math.round(next() * Size.MILLI);
  }

  /** Returns a chooser among values; without weights, all are equally likely. */
  static <T> Supplier<T> among(List<T> values, List<Setting> weights, RandomGenerator random) {
    if (!weights.isEmpty() && weights.size() != values.size()) {
      throw new InputException(
          weights.get(0).location(),
          "there are " + weights.size() + " weights for " + values.size() + " values",
          "give one weight for each value");
    }
    List<Pair<T, Double>> pairs = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      pairs.add(
          Pair.create(
              values.get(i),
              weights.isEmpty()
                  ? 1
                  : positive(weights.get(i), Unit.upTo(LARGEST_WEIGHT_OR_SHAPE))));
    }
    return new EnumeratedDistribution<>(random, pairs)::sample;
  }

  private static Draw choice(
      List<Setting> values, List<Setting> weights, Unit unit, RandomGenerator random) {
    return new Draw(
        among(values.stream().map(unit.parser()::applyAsDouble).toList(), weights, random)::get,
        false);
  }

  private static List<String> keysOf(Setting kind) {
    return switch (kind.value()) {
      case "uniform" -> List.of("dist", "min", "max");
      case "normal" -> List.of("dist", "mean", "sd", "min", "max");
      case "lognormal" -> List.of("dist", "median", "p95", "min", "max");
      case "exponential" -> List.of("dist", "mean", "min", "max");
      case "pareto" -> List.of("dist", "shape", "min", "max");
      case "choice" -> List.of("dist", "values", "weights");
      default -> throw kind.invalid("is not a distribution", Spelling.suggest(kind.value(), KINDS));
    };
  }

  private static DoubleSupplier distribution(
      String kind, Block block, Unit unit, RandomGenerator random) {
    ToDoubleFunction<String> positive = key -> positive(block.get(key), unit);
    return switch (kind) {
      case "normal" ->
          new NormalDistribution(
                  random, positive.applyAsDouble("mean"), positive.applyAsDouble("sd"))
              ::sample;
      case "lognormal" -> logNormal(block, unit, random)::sample;
      case "exponential" ->
          new ExponentialDistribution(random, positive.applyAsDouble("mean"))::sample;
      case "pareto" ->
          new ParetoDistribution(
                  random,
                  positive.applyAsDouble("min"),
                  positive(block.get("shape"), Unit.upTo(LARGEST_WEIGHT_OR_SHAPE)))
              ::sample;
      default -> {
        double least = unit.parser().applyAsDouble(block.get("min"));
        double width = unit.parser().applyAsDouble(block.get("max")) - least;
        yield () -> least + width * random.nextDouble();
      }
    };
  }

  private static LogNormalDistribution logNormal(Block block, Unit unit, RandomGenerator random) {
    double logMedian = StrictMath.log(positive(block.get("median"), unit));
    double sigma = (StrictMath.log(positive(block.get("p95"), unit)) - logMedian) / NORMAL_P95;
    if (sigma <= 0) {
      throw block.get("p95").invalid("is not above the median", "raise it, or write a constant");
    }
    return new LogNormalDistribution(random, logMedian, sigma);
  }

  private static double positive(Setting setting, Unit unit) {
    double value = unit.parser().applyAsDouble(setting);
    if (value < Float.MIN_NORMAL) {
      throw setting.invalid("is not above 0", "raise it");
    }
    return value;
  }
}
