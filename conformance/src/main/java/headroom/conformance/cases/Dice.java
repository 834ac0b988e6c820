package headroom.conformance.cases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The random choices of one case. {@link Random}'s algorithm is fixed, so a seed lasts. */
final class Dice {
  private final Random random;

  Dice(String family, long seed) {
    // Random's first draws are alike for neighbouring seeds, so the seed is mixed first.
    random = new Random(new SplittableRandom(seed * 31 + family.hashCode()).nextLong());
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** Returns a whole number, both ends included. */
  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  double uniform(double least, double most) {
    return least + (most - least) * random.nextDouble();
  }

  double exponential(double mean) {
    return -mean * StrictMath.log(1 - random.nextDouble());
  }

  double logNormal(double median, double sigma) {
    return median * StrictMath.exp(sigma * random.nextGaussian());
  }

  <T> T among(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  @SafeVarargs
  final <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }

  <T> List<T> sample(List<T> options, int count) {
    List<T> shuffled = new ArrayList<>(options);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, count);
  }

  /** Returns positive whole numbers that add up to 100. */
  int[] percentages(int parts) {
    double[] weights = new double[parts];
    Arrays.setAll(weights, part -> uniform(1, 4));
    double total = Arrays.stream(weights).sum();
    int[] shares =
        Arrays.stream(weights)
            .mapToInt(weight -> Math.max(1, (int) (100 * weight / total)))
            .toArray();
    int largest =
        IntStream.range(0, parts)
            .boxed()
            .max(Comparator.comparingInt(part -> shares[part]))
            .orElseThrow();
    shares[largest] += 100 - Arrays.stream(shares).sum();
    return shares;
  }
}
