package headroom.traces.importers.archives;

import headroom.engine.input.Location;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tasks of one Alibaba job. Their names hold the graph: J5_3_4 is task 5, after 3 and 4. */
final class TaskGraph {
  private static final Pattern NUMBERED = Pattern.compile("[A-Za-z](\\d++(?:_\\w*+)?)");

  private final Location location;
  private final List<StageSpec> tasks = new ArrayList<>(2);
  private long firstStartMs = Long.MAX_VALUE;
  private long lastEndMs;

  TaskGraph(Location location) {
    this.location = location;
  }

  void add(StageSpec task, long startMs, long endMs) {
    tasks.add(task);
    ImportLimits.check(
        tasks.size(),
        ImportLimits.STAGES_IN_APPLICATION,
        "the number of rows of this job",
        location);
    firstStartMs = Math.min(firstStartMs, startMs);
    lastEndMs = Math.max(lastEndMs, endMs);
  }

  boolean isEmpty() {
    return tasks.isEmpty();
  }

  Location location() {
    return location;
  }

  long firstStartMs() {
    return firstStartMs;
  }

  long lastEndMs() {
    return lastEndMs;
  }

  /** Returns the tasks with parents first, without the edges that are dangling or in a cycle. */
  List<StageSpec> stages(Trace trace) {
    tasks.sort(Comparator.comparing(StageSpec::name)); // The order of rows must not matter.
    List<List<Integer>> parents = parents(trace);
    int[] positions = new int[tasks.size()];
    Arrays.fill(positions, -1);
    List<StageSpec> stages = new ArrayList<>();
    for (int index : parentsFirst(parents)) {
      List<Integer> after = new ArrayList<>();
      for (int parent : parents.get(index)) {
        if (positions[parent] >= 0) {
          after.add(positions[parent]);
        } else {
          trace.drop("dependencies that close a cycle");
        }
      }
      positions[index] = stages.size();
      StageSpec task = tasks.get(index);
      boolean repeated = index > 0 && tasks.get(index - 1).name().equals(task.name());
      stages.add(
          new StageSpec(
              repeated ? task.name() + "~" + index : task.name(),
              after,
              task.size(),
              null,
              task.durations(),
              0));
    }
    return stages;
  }

  private List<List<Integer>> parents(Trace trace) {
    Map<String, Integer> indexByNumber = new HashMap<>();
    for (int index = 0; index < tasks.size(); index++) {
      List<String> numbers = numbers(tasks.get(index));
      if (!numbers.isEmpty()) {
        indexByNumber.putIfAbsent(numbers.get(0), index);
      }
    }
    List<List<Integer>> parents = new ArrayList<>();
    for (StageSpec task : tasks) {
      List<Integer> known = new ArrayList<>();
      numbers(task).stream()
          .skip(1)
          .distinct()
          .forEach(
              number -> {
                if (indexByNumber.containsKey(number)) {
                  known.add(indexByNumber.get(number));
                } else {
                  trace.drop("dependencies on tasks that are not in the trace");
                }
              });
      parents.add(known);
    }
    return parents;
  }

  /** Returns the order in which a depth-first search leaves the tasks. */
  private static List<Integer> parentsFirst(List<List<Integer>> parents) {
    List<Integer> order = new ArrayList<>();
    BitSet entered = new BitSet();
    Deque<Integer> path = new ArrayDeque<>();
    while (order.size() < parents.size()) {
      int next =
          path.isEmpty()
              ? entered.nextClearBit(0)
              : parents.get(path.getFirst()).stream()
                  .filter(parent -> !entered.get(parent))
                  .findFirst()
                  .orElse(-1);
      if (next < 0) {
        order.add(path.pop());
      } else {
        entered.set(next);
        path.push(next);
      }
    }
    return order;
  }

  /** Returns a task's own number, and then those of its parents. */
  private static List<String> numbers(StageSpec task) {
    Matcher name = NUMBERED.matcher(task.name());
    return name.matches()
        ? Arrays.stream(name.group(1).split("_", -1)).filter(part -> part.matches("\\d+")).toList()
        : List.of();
  }
}
