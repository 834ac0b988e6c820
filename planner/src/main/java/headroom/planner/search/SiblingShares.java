package headroom.planner.search;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The capacities of sibling queues in one partition, whose sum must stay as it is. */
final class SiblingShares implements Tunable {
  /** One step multiplies a queue's share by this, before all are scaled to their sum. */
  private static final double STEP = 1.4;

  private static final int[] ROUND_PARTS = {10, 20};

  /** How a share is written. */
  interface Notation {
    /** Returns the share that a value stands for, if it is written in this way. */
    OptionalDouble read(String value);

    /** Returns the values of queues with new shares, given the values that they had. */
    List<String> write(List<String> before, double[] shares);

    /** Returns the step between round shares, when all add up to that much. */
    double unit(double sum, int queues);
  }

  private final List<Dimension> dimensions;
  private final List<String> written;
  private final Notation notation;
  private final double[] inForce;
  private final double unit;

  /** All of the written values must be in the notation. */
  SiblingShares(List<Dimension> dimensions, List<String> written, Notation notation) {
    this.dimensions = dimensions;
    this.written = written;
    this.notation = notation;
    inForce = written.stream().mapToDouble(value -> notation.read(value).orElseThrow()).toArray();
    unit = notation.unit(Arrays.stream(inForce).sum(), inForce.length);
  }

  @Override
  public List<Dimension> dimensions() {
    return dimensions;
  }

  @Override
  public void move(Map<String, String> change, ToDoubleFunction<Dimension> steps) {
    if (dimensions.stream().allMatch(dimension -> steps.applyAsDouble(dimension) == 0)) {
      return;
    }
    double[] shares = shares(change);
    double even = Arrays.stream(shares).average().orElseThrow();
    double[] weights = new double[shares.length];
    for (int i = 0; i < shares.length; i++) {
      double step = steps.applyAsDouble(dimensions.get(i));
      // No multiple of nothing is a share.
      weights[i] = (shares[i] == 0 && step > 0.5 ? even : shares[i]) * StrictMath.pow(STEP, step);
    }
    divide(shares, weights, all(i -> weights[i] > 0), unit);
    write(change, shares);
  }

  @Override
  public void restore(Map<String, String> change, Predicate<Dimension> selected) {
    double[] shares = shares(change);
    int[] restored = all(i -> shares[i] != inForce[i] && selected.test(dimensions.get(i)));
    int[] others = all(i -> shares[i] != inForce[i] && !selected.test(dimensions.get(i)));
    if (restored.length == 0) {
      return;
    }
    double[] weights = shares.clone();
    double[] next = inForce.clone();
    if (others.length > 1) {
      divide(next, weights, others, unit);
    }
    write(change, next);
  }

  @Override
  public List<Consumer<Map<String, String>>> refinements(Map<String, String> change) {
    return Arrays.stream(ROUND_PARTS)
        .<Consumer<Map<String, String>>>mapToObj(parts -> other -> round(other, parts))
        .toList();
  }

  private void round(Map<String, String> change, int parts) {
    double[] shares = shares(change);
    double coarse = unit * Math.rint(Arrays.stream(shares).sum() / parts / unit);
    int[] changed = all(i -> shares[i] != inForce[i] && shares[i] >= coarse);
    if (changed.length > 1 && coarse > unit) {
      divide(shares, shares.clone(), changed, coarse);
      write(change, shares);
    }
  }

  /**
   * Divides what some queues have among them by weights, in whole steps and at least one each. The
   * largest takes what is left over.
   */
  private static void divide(double[] shares, double[] weights, int[] queues, double step) {
    double sum = Arrays.stream(queues).mapToDouble(i -> shares[i]).sum();
    double perWeight = sum / Arrays.stream(queues).mapToDouble(i -> weights[i]).sum();
    if (!Double.isFinite(perWeight) || sum < step * queues.length) {
      return;
    }
    double left = sum;
    for (int i : queues) {
      shares[i] = step * Math.max(1, Math.floor(weights[i] * perWeight / step));
      left -= shares[i];
    }
    Comparator<Integer> byLack =
        Comparator.comparingDouble(i -> weights[i] * perWeight - shares[i]);
    List<Integer> members = Arrays.stream(queues).boxed().toList();
    for (long steps = (long) Math.rint(left / step); steps != 0; steps -= Long.signum(steps)) {
      int chosen =
          steps > 0
              ? Collections.max(members, byLack)
              : members.stream().filter(i -> shares[i] > 1.5 * step).min(byLack).orElse(queues[0]);
      shares[chosen] += Long.signum(steps) * step;
      left -= Long.signum(steps) * step;
    }
    shares[Collections.max(members, Comparator.comparingDouble(i -> shares[i]))] += left;
  }

  private double[] shares(Map<String, String> change) {
    return IntStream.range(0, inForce.length)
        .mapToDouble(
            i ->
                notation
                    .read(change.getOrDefault(dimensions.get(i).key(), written.get(i)))
                    .orElse(inForce[i]))
        .toArray();
  }

  private void write(Map<String, String> change, double[] shares) {
    dimensions.forEach(dimension -> change.remove(dimension.key()));
    int[] changed = all(i -> Math.abs(shares[i] - inForce[i]) > 1e-9);
    List<String> values =
        notation.write(
            Arrays.stream(changed).mapToObj(written::get).toList(),
            Arrays.stream(changed).mapToDouble(i -> shares[i]).toArray());
    for (int i = 0; i < changed.length; i++) {
      change.put(dimensions.get(changed[i]).key(), values.get(i));
    }
  }

  private int[] all(IntPredicate test) {
    return IntStream.range(0, inForce.length).filter(test).toArray();
  }
}
