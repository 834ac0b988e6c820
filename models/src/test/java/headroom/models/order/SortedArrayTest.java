package headroom.models.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortedArrayTest {
  private static final class Item extends Ranked {
    final int id;
    int key;

    Item(int id, int key) {
      this.id = id;
      setKey(key);
    }

    /** Ranks are coarser than keys, and every third item has none. */
    void setKey(int newKey) {
      key = newKey;
      rank = id % 3 == 0 ? Double.NaN : Math.floorDiv(key, 4);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 12, 120})
  void staysSortedThroughAdditionsRemovalsAndChangedKeys(int mostItems) {
    Comparator<Item> order =
        Comparator.<Item>comparingInt(item -> item.key).thenComparingInt(item -> item.id);
    var random = new SplittableRandom(1);
    var sorted = new SortedArray<>(order);
    List<Item> expected = new ArrayList<>();
    int peakSize = 0;
    for (int step = 0; step < 1000; step++) {
      int action = expected.isEmpty() ? 0 : random.nextInt(5);
      if (action < 2 && expected.size() < mostItems) {
        var item = new Item(step, random.nextInt(50));
        expected.add(item);
        sorted.add(item);
      } else if (action == 2) {
        sorted.remove(expected.remove(random.nextInt(expected.size())));
      } else {
        Item item = expected.get(random.nextInt(expected.size()));
        int index = sorted.indexOf(item);
        item.setKey(random.nextInt(50));
        sorted.reposition(index);
      }
      peakSize = Math.max(peakSize, sorted.size());
      expected.sort(order);
      assertThat(sorted.toList()).as("step %d", step).isEqualTo(expected);
    }
    assertThat(peakSize).isEqualTo(mostItems);
  }
}
