package headroom.models.capacity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Distinct elements that are kept in order and read by position. An element's key must not change
 * while it is inside.
 */
final class SortedArray<T> {
  private final Comparator<? super T> order;
  private Object[] elements = new Object[4];
  private int size;

  SortedArray(Comparator<? super T> order) {
    this.order = order;
  }

  int size() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only add() stores.
  T get(int index) {
    return (T) elements[index];
  }

  void add(T element) {
    if (size == elements.length) {
      elements = Arrays.copyOf(elements, 2 * size);
    }
    int index = placeOf(element);
    System.arraycopy(elements, index, elements, index + 1, size++ - index);
    elements[index] = element;
  }

  /** Removes an element that is inside. */
  void remove(T element) {
    int index = elements[0] == element ? 0 : placeOf(element);
    System.arraycopy(elements, index + 1, elements, index, --size - index);
    Arrays.fill(elements, size, size + 1, null);
  }

  List<T> toList() {
    List<T> copy = new ArrayList<>(size);
    for (int index = 0; index < size; index++) {
      copy.add(get(index));
    }
    return copy;
  }

  private int placeOf(T element) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (elements[middle] == element) {
        return middle;
      }
      if (order.compare(get(middle), element) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
