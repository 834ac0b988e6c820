package headroom.models.order;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Distinct elements that are kept in order and read by position. An element's key may change only
 * between {@link #indexOf} and {@link #reposition}.
 */
public final class SortedArray<T extends Ranked> {
  /** Up to this many elements, going one by one is faster than bisecting. */
  private static final int SCANNED = 32;

  private final Comparator<? super T> order;
  private @Nullable Ranked[] elements = new Ranked[4];
  private int size;

  public SortedArray(Comparator<? super T> order) {
    this.order = order;
  }

  public int size() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only add() stores.
  public T get(int index) {
    return (T) Objects.requireNonNull(elements[index]);
  }

  public void add(T element) {
    if (size == elements.length) {
      elements = Arrays.copyOf(elements, 2 * size);
    }
    int index = placeAmong(element, 0, size);
    System.arraycopy(elements, index, elements, index + 1, size++ - index);
    elements[index] = element;
  }

  /** Removes an element that is inside. */
  public void remove(T element) {
    int index = indexOf(element);
    System.arraycopy(elements, index + 1, elements, index, --size - index);
    elements[size] = null;
  }

  /** Returns the position of an element that is inside. */
  public int indexOf(T element) {
    // Comparing references is cheaper than comparing keys, which lie elsewhere in memory.
    for (int index = 0; index < Math.min(size, SCANNED); index++) {
      if (elements[index] == element) {
        return index;
      }
    }
    return placeAmong(element, SCANNED, size);
  }

  /** Moves the element at a position to where its changed key belongs. */
  public void reposition(int index) {
    if (isAfterNext(index)) {
      moveBack(index);
    } else if (index > 0 && isAfterNext(index - 1)) {
      moveForward(index);
    }
  }

  public List<T> toList() {
    List<T> copy = new ArrayList<>(size);
    for (int index = 0; index < size; index++) {
      copy.add(get(index));
    }
    return copy;
  }

  private boolean isAfterNext(int index) {
    return index + 1 < size && precedes(get(index + 1), get(index));
  }

  private void moveBack(int index) {
    T element = get(index);
    int place = index;
    if (size > SCANNED) {
      place = placeAmong(element, index + 2, size) - 1;
      System.arraycopy(elements, index + 1, elements, index, place - index);
    } else {
      do {
        elements[place] = elements[place + 1];
      } while (++place + 1 < size && precedes(get(place + 1), element));
    }
    elements[place] = element;
  }

  private void moveForward(int index) {
    T element = get(index);
    int place = index;
    if (size > SCANNED) {
      place = placeAmong(element, 0, index - 1);
      System.arraycopy(elements, place, elements, place + 1, index - place);
    } else {
      do {
        elements[place] = elements[place - 1];
      } while (--place > 0 && precedes(element, get(place - 1)));
    }
    elements[place] = element;
  }

  private boolean precedes(T a, T b) {
    return a.rank < b.rank || (!(a.rank > b.rank) && order.compare(a, b) < 0);
  }

  /** Returns the first position in a range whose element does not come before this one. */
  private int placeAmong(T element, int from, int to) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (precedes(get(middle), element)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
