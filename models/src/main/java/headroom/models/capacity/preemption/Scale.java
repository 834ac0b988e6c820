package headroom.models.capacity.preemption;

import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;

/** Compares amounts as the calculator does against one total. */
record Scale(Calculator calculator, Resources total, Resources zero) {
  Scale against(Resources newTotal) {
    return new Scale(calculator, newTotal, zero);
  }

  boolean exceeds(Resources a, Resources b) {
    return calculator.compare(total, a, b) > 0;
  }

  boolean isPositive(Resources amount) {
    return exceeds(amount, zero);
  }

  Resources min(Resources a, Resources b) {
    return calculator.min(total, a, b);
  }

  Resources max(Resources a, Resources b) {
    return calculator.max(total, a, b);
  }

  float divide(Resources a, Resources b) {
    return calculator.divide(total, a, b);
  }
}
