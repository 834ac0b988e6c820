package headroom.engine.events;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.spec.Scenario;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class EventQueueTest {
  private static final class Numbered extends Event {
    final long number;
    final long atMs;

    Numbered(long number, long atMs) {
      this.number = number;
      this.atMs = atMs;
    }

    @Override
    protected long order() {
      return number;
    }
  }

  @Test
  void eventsComeByTimeThenOrderWhetherNearOrFar() {
    for (int seed = 0; seed < 50; seed++) {
      var random = new SplittableRandom(seed);
      var queue = new EventQueue<Numbered>(1 << random.nextInt(14));
      var expected =
          new PriorityQueue<>(
              Comparator.<Numbered>comparingLong(event -> event.atMs)
                  .thenComparingLong(event -> event.number));
      long nowMs = 0;
      for (int step = 0; step < 2000; step++) {
        if (expected.isEmpty() || random.nextInt(5) < 3) {
          var event =
              new Numbered(
                  random.nextInt(100) * 10_000L + step,
                  nowMs + random.nextInt(1 << random.nextInt(16)));
          queue.add(event, event.atMs);
          expected.add(event);
        } else {
          nowMs = queue.nextMs();
          assertThat(nowMs).as("seed %d", seed).isEqualTo(expected.element().atMs);
          assertThat(queue.poll(nowMs)).as("seed %d", seed).isSameAs(expected.remove());
        }
      }
    }
  }

  @Test
  void nothingComesBeforeItsTime() {
    var queue = new EventQueue<Numbered>(8);
    assertThat(queue.nextMs()).isEqualTo(Scenario.NEVER);
    queue.add(new Numbered(0, 5), 5);
    assertThat(queue.poll(4)).isNull();
    assertThat(queue.poll(5)).isNotNull();
    assertThat(queue.nextMs()).isEqualTo(Scenario.NEVER);
  }
}
