package headroom.engine.events;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventQueueTest {
  private static final class Numbered extends Event {
    final long number;
    final long atMs;
    boolean obsolete;

    Numbered(long number, long atMs) {
      this.number = number;
      this.atMs = atMs;
    }

    @Override
    protected long order() {
      return number;
    }

    @Override
    protected boolean isObsolete() {
      return obsolete;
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
      List<Numbered> lastTaken = List.of();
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
          lastTaken = List.of(expected.element());
          assertThat(queue.poll(nowMs)).as("seed %d", seed).isSameAs(expected.remove());
        }
        if (step % 100 == 0) {
          assertThat(numbers(queue.current()))
              .as("seed %d", seed)
              .isEqualTo(numbers(Stream.concat(expected.stream(), lastTaken.stream())));
        }
      }
    }
  }

  @Test
  void obsoleteEventsNeverComeAndHideNoOther() {
    for (int seed = 0; seed < 50; seed++) {
      var random = new SplittableRandom(seed);
      var queue = new EventQueue<Numbered>(1 << random.nextInt(14));
      List<Numbered> all = new ArrayList<>();
      for (int number = 0; number < 300; number++) {
        all.add(new Numbered(number, random.nextInt(1 << random.nextInt(16))));
        queue.add(all.get(number), all.get(number).atMs);
      }
      all.sort(Comparator.comparingLong(event -> event.atMs));
      List<Numbered> taken = new ArrayList<>();
      for (long nowMs = queue.nextMs(); nowMs != Scenario.NEVER; nowMs = queue.nextMs()) {
        Numbered event = queue.poll(nowMs);
        if (event != null) {
          assertThat(event.atMs).isEqualTo(nowMs);
          taken.add(event);
        }
        Numbered other = all.get(random.nextInt(all.size()));
        other.obsolete = !taken.contains(other);
      }
      assertThat(taken)
          .as("seed %d", seed)
          .isEqualTo(all.stream().filter(event -> !event.obsolete).toList());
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

  @Test
  void eventsPassThroughAChainInOrderAndThenWaitAsAnyOther() {
    var chain = new Chain<Numbered>();
    var queue = new EventQueue<Numbered>(8);
    chain.add(new Numbered(9, 5));
    chain.add(new Numbered(8, 5));
    chain.clear();
    for (int number : List.of(3, 1, 2)) {
      chain.add(new Numbered(number, 5));
    }
    assertThat(chain.poll().number).isEqualTo(3);
    chain.add(new Numbered(0, 5));
    List<Long> passed = new ArrayList<>();
    for (Numbered event = chain.poll(); event != null; event = chain.poll()) {
      passed.add(event.number);
      queue.add(event, event.atMs);
    }
    assertThat(passed).containsExactly(1L, 2L, 0L);
    assertThat(numbers(queue.current())).containsExactly(0L, 1L, 2L);
  }

  private static List<Long> numbers(Stream<Numbered> events) {
    return events.map(event -> event.number).sorted().toList();
  }
}
