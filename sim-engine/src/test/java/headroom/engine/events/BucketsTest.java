package headroom.engine.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BucketsTest {
  private static final int BUCKETS = 5;

  private static final class Plain extends Event {
    @Override
    protected long order() {
      return 0;
    }
  }

  @Test
  void aBucketGivesBackWhatWasAddedToItSinceItWasLastTaken() {
    var random = new SplittableRandom(1);
    var buckets = new Buckets(BUCKETS);
    List<ArrayList<Event>> expected =
        Stream.generate(ArrayList<Event>::new).limit(BUCKETS).toList();
    for (int step = 0; step < 1000; step++) {
      int bucket = random.nextInt(BUCKETS);
      if (random.nextInt(3) == 0) {
        assertThat(buckets.take(bucket))
            .as("step %d", step)
            .containsExactlyInAnyOrderElementsOf(expected.get(bucket));
        expected.get(bucket).clear();
      } else {
        // Often a whole number of chunks, where an end could be taken for the next chunk's start.
        for (int count = random.nextBoolean() ? 16 : random.nextInt(20); count > 0; count--) {
          Event event = new Plain();
          buckets.add(bucket, event);
          expected.get(bucket).add(event);
        }
      }
    }
  }
}
