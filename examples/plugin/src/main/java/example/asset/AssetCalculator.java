package example.asset;

import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;
import org.jspecify.annotations.NullMarked;

/**
 * Asset fairness: an amount counts as the mean of its shares of each resource type, where the
 * dominant calculator takes the largest.
 *
 * <p>On 100 GiB and 100 vcores, a queue with 40 GiB and 2 vcores has a share of 0.21, and one with
 * 30 GiB and 30 vcores has 0.30. This calculator serves the first one next; both built-in ones
 * serve the second.
 *
 * <p>The methods that are not overridden make a container fit in every resource type, and round
 * each type to its own step.
 */
@NullMarked
public final class AssetCalculator implements Calculator {
  /** The value of {@code calculator} that selects it. */
  @Override
  public String name() {
    return "asset";
  }

  @Override
  public double share(Resources total, Resources amount) {
    double sum = 0;
    int typesPresent = 0;
    for (int type = 0; type < total.types(); type++) {
      // A type that no node has, such as GPUs before their nodes join, says nothing about fairness.
      if (total.get(type) > 0) {
        sum += (double) amount.get(type) / total.get(type);
        typesPresent++;
      }
    }
    return typesPresent == 0 ? 0 : sum / typesPresent;
  }
}
