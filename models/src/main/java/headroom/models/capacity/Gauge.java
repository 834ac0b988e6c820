package headroom.models.capacity;

import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import headroom.models.calculator.Calculator;
import headroom.models.calculator.DefaultCalculator;

/**
 * The comparisons of a search, as a calculator decides them. Amounts count as shares of the whole
 * cluster, which Hadoop does even within a partition.
 */
sealed class Gauge permits MemoryGauge {
  private final Calculator calculator;
  private final Resources total;
  private final Resources step;
  private final Tally scratch;

  Gauge(Calculator calculator, Resources total, Resources step) {
    this.calculator = calculator;
    this.total = total;
    this.step = step;
    scratch = new Tally(step.types());
  }

  /** Returns the fastest gauge for a calculator and a live view of the cluster's total. */
  static Gauge of(Calculator calculator, Resources total, Resources step) {
    return calculator instanceof DefaultCalculator
        ? new MemoryGauge(calculator, total, step)
        : new Gauge(calculator, total, step);
  }

  boolean isBelow(Resources amount, Resources limit) {
    return calculator.compare(total, amount, limit) < 0;
  }

  boolean isAbove(Resources amount, Resources limit) {
    return calculator.compare(total, amount, limit) > 0;
  }

  boolean isBelowWithout(Resources amount, Resources part, Resources limit) {
    scratch.setDifference(amount, part);
    return isBelow(scratch, limit);
  }

  boolean isAboveWithout(Resources amount, Resources part, Resources limit) {
    scratch.setDifference(amount, part);
    return isAbove(scratch, limit);
  }

  boolean anyPositive(Resources amount) {
    return calculator.anyPositive(amount);
  }

  Resources min(Resources a, Resources b) {
    return calculator.min(total, a, b);
  }

  Resources max(Resources a, Resources b) {
    return calculator.max(total, a, b);
  }

  boolean fitsIn(Resources amount, Resources room) {
    return calculator.fitsIn(amount, room);
  }

  boolean fitsInSum(Resources amount, Resources room, Resources moreRoom) {
    scratch.set(room);
    scratch.add(moreRoom);
    return fitsIn(amount, scratch);
  }

  /** Returns whether an amount still fits once one part of it is exchanged for another. */
  boolean fitsAfterSwap(Resources amount, Resources removed, Resources added, Resources room) {
    scratch.setDifference(amount, removed);
    scratch.add(added);
    return fitsIn(scratch, room);
  }

  /** Returns whether {@link #overdraft} is positive. */
  boolean isOverdrawn(Resources size, Resources headroom, Resources excess) {
    return anyPositive(overdraft(size, headroom, excess));
  }

  /** Returns what a size lacks of headroom, or an excess if that is more, until the next call. */
  final Resources overdraft(Resources size, Resources headroom, Resources excess) {
    scratch.setDifference(size, headroom);
    return max(scratch, excess);
  }

  /** Sets a total to {@code a + b}, rounded down to the step. */
  void setRoundedSum(Tally sum, Resources a, Resources b) {
    sum.set(calculator.roundDown(a.plus(b), step));
  }
}
