package headroom.engine.spec;

import headroom.engine.input.InputException;
import headroom.engine.input.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Which applications of a workload wait for which, by their positions in it, counted from 0. It
 * keeps four bytes for each application and each entry of an {@code after}, and no id.
 */
public final class Dependencies {
  private static final int UNKNOWN = -1;
  private static final int MOST_IDS_COMPARED = 10_000;
  private static final int MOST_IDS_SHOWN = 10;

  /** By position: where its entries begin in {@link #predecessors}. The last marks their end. */
  private final int[] firstEntries;

  private final int[] predecessors;

  private Dependencies(int[] firstEntries, int[] predecessors) {
    this.firstEntries = firstEntries;
    this.predecessors = predecessors;
  }

  /** Reads a workload once. Refuses a cycle, and an id that names no application or several. */
  public static Dependencies of(Workload workload) {
    LongStream.Builder ids = LongStream.builder();
    LongStream.Builder named = LongStream.builder();
    IntStream.Builder counts = IntStream.builder().add(0);
    workload.forEach(
        app -> {
          ids.add(fingerprint(app.id()));
          app.after().forEach(id -> named.add(fingerprint(id)));
          counts.add(app.after().size());
        });
    int[] firstEntries = counts.build().toArray();
    Arrays.parallelPrefix(firstEntries, Integer::sum);
    var found =
        new Dependencies(firstEntries, positions(named.build().toArray(), ids.build(), workload));
    found.refuseUnknownIds(workload);
    found.walk(
        position -> {},
        cycle -> {
          throw cycle(workload, cycle);
        });
    return found;
  }

  /** Returns the number of applications. */
  public int size() {
    return firstEntries.length - 1;
  }

  /**
   * Returns the positions of those that an application names, in the order of its {@code after}.
   */
  public int[] predecessors(int position) {
    return Arrays.copyOfRange(predecessors, firstEntries[position], firstEntries[position + 1]);
  }

  /** Returns all positions, each after those of the applications that it waits for. */
  public IntStream inOrder() {
    IntStream.Builder order = IntStream.builder();
    walk(order, cycle -> {});
    return order.build();
  }

  /** FNV-1a, since the 32 bits of a string's own hash collide within a large workload. */
  private static long fingerprint(String id) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < id.length(); i++) {
      hash = (hash ^ id.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }

  private static int[] positions(long[] named, LongStream ids, Workload workload) {
    long[] sorted = named.clone();
    Arrays.sort(sorted);
    int[] positions = new int[sorted.length];
    Arrays.fill(positions, UNKNOWN);
    PrimitiveIterator.OfLong rest = ids.iterator();
    for (int position = 0; rest.hasNext(); position++) {
      // Among equal values, a search for one of them always ends at the same place.
      int place = Arrays.binarySearch(sorted, rest.nextLong());
      if (place >= 0) {
        if (positions[place] != UNKNOWN) {
          throw ambiguous(find(workload, List.of(positions[place], position)));
        }
        positions[place] = position;
      }
    }
    return Arrays.stream(named)
        .mapToInt(id -> positions[Arrays.binarySearch(sorted, id)])
        .toArray();
  }

  private static InputException ambiguous(List<AppSpec> both) {
    return new InputException(
        both.get(1).location(),
        "the id '%s' is also at %s, so an \"after\" that names it could mean either"
            .formatted(both.get(1).id(), both.get(0).location()),
        "give each application its own id, as by adding the date");
  }

  private void refuseUnknownIds(Workload workload) {
    for (int position = 0; position < size(); position++) {
      for (int entry = firstEntries[position]; entry < firstEntries[position + 1]; entry++) {
        if (predecessors[entry] == UNKNOWN) {
          throw unknown(
              workload, find(workload, List.of(position)).get(0), entry - firstEntries[position]);
        }
      }
    }
  }

  private static InputException unknown(Workload workload, AppSpec app, int index) {
    String id = app.after().get(index);
    List<String> others = new ArrayList<>();
    workload.forEach(
        other -> {
          if (others.size() < MOST_IDS_COMPARED && !other.id().equals(app.id())) {
            others.add(other.id());
          }
        });
    return new InputException(
        app.location(),
        "'%s' comes after '%s', but no application has that id".formatted(app.id(), id),
        Spelling.nearest(id, others)
            .map(near -> "did you mean '" + near + "'?")
            .orElse("add that application, or take it out of \"after\""));
  }

  /** Searches depth first with a stack of its own, since a chain may be a million long. */
  private void walk(IntConsumer afterItsPredecessors, Consumer<List<Integer>> onCycle) {
    int[] nextEntries = firstEntries.clone();
    int[] path = new int[size()];
    boolean[] onPath = new boolean[size()];
    BitSet visited = new BitSet();
    for (int start = 0; start < size(); start++) {
      int depth = 0;
      path[0] = start;
      while (depth >= 0) {
        int position = path[depth];
        boolean isDone = nextEntries[position] == firstEntries[position + 1];
        onPath[position] = !isDone;
        if (isDone) {
          if (!visited.get(position)) {
            visited.set(position);
            afterItsPredecessors.accept(position);
          }
          depth--;
          continue;
        }
        int next = predecessors[nextEntries[position]++];
        if (onPath[next]) {
          onCycle.accept(
              Arrays.stream(path, 0, depth + 1).dropWhile(each -> each != next).boxed().toList());
        }
        path[++depth] = next;
      }
    }
  }

  private static InputException cycle(Workload workload, List<Integer> cycle) {
    List<AppSpec> shown = find(workload, cycle.subList(0, Math.min(cycle.size(), MOST_IDS_SHOWN)));
    return new InputException(
        shown.get(0).location(),
        "\"after\" makes a cycle, so none of these could ever run: "
            + shown.stream().map(app -> "'" + app.id() + "' after ").collect(Collectors.joining())
            + (cycle.size() > shown.size() ? (cycle.size() - shown.size()) + " more after " : "")
            + ("'" + shown.get(0).id() + "'"),
        "take one of them out of the \"after\" that names it");
  }

  /** Reads the workload again, for the few applications that an error names. */
  private static List<AppSpec> find(Workload workload, List<Integer> positions) {
    AppSpec[] found = new AppSpec[positions.size()];
    int[] position = {0};
    workload.forEach(
        app -> {
          int index = positions.indexOf(position[0]++);
          if (index >= 0) {
            found[index] = app;
          }
        });
    return List.of(found);
  }
}
