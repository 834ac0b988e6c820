package headroom.traces.importers;

import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.engine.spec.Dependencies;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles what the {@code after} of imported applications means. A history names a job that runs
 * every night many times, and a window may cut a pipeline in two.
 */
final class ImportedPipelines {
  /** How {@link Trace} tells applications of one name apart. */
  private static final Pattern REPEAT = Pattern.compile("~\\d+$");

  private static final MasterSpec NO_MASTER = new MasterSpec(Size.of(0, 0), null, 0);

  /** An application that comes after others. */
  private static final class Dependent {
    final int position;
    final Location location;
    final boolean isRecorded;
    List<String> after;
    int[] predecessors = {};
    long releaseMs;

    Dependent(int position, AppSpec app) {
      this.position = position;
      location = app.location();
      isRecorded = app.recorded() != null;
      after = app.after();
    }
  }

  private final List<String> ids = new ArrayList<>();
  private final Map<String, Dependent> dependents = new HashMap<>();

  private final BitSet endsBefore = new BitSet();
  private final BitSet comesAfter = new BitSet();

  void observe(AppSpec app) {
    if (!app.after().isEmpty()) {
      dependents.put(app.id(), new Dependent(ids.size(), app));
    }
    ids.add(app.id());
  }

  /**
   * Links the applications, and refuses a cycle or an unknown name. The times are by position; an
   * estimated finish is put off by the time for which its application is held.
   */
  void link(long[] submitMs, long[] finishMs, long windowStartMs, long windowEndMs) {
    if (dependents.isEmpty()) {
      return;
    }
    nameRuns(submitMs);
    Dependencies dependencies = Dependencies.of(this::outline);
    for (int position : dependencies.inOrder().toArray()) {
      boolean isTooLate = submitMs[position] >= windowEndMs;
      Dependent app = dependents.get(ids.get(position));
      if (app != null) {
        app.predecessors = dependencies.predecessors(position);
        app.releaseMs = submitMs[position];
        for (int earlier : app.predecessors) {
          app.releaseMs = Math.max(app.releaseMs, finishMs[earlier]);
          isTooLate |= comesAfter.get(earlier);
        }
        finishMs[position] += app.isRecorded ? 0 : app.releaseMs - submitMs[position];
      }
      if (isTooLate) {
        comesAfter.set(position);
      } else if (submitMs[position] < windowStartMs && finishMs[position] <= windowStartMs) {
        endsBefore.set(position);
      }
    }
  }

  /** Returns when an application's own time had come and those before it had ended. */
  long releaseMs(AppSpec app) {
    Dependent dependent = dependents.get(app.id());
    return dependent == null ? app.submitMs() : dependent.releaseMs;
  }

  /**
   * Returns an application that no longer waits for what ended before the window, or null if it
   * waits for what comes after it.
   */
  @Nullable AppSpec inWindow(AppSpec app) {
    Dependent dependent = dependents.get(app.id());
    if (dependent == null) {
      return app;
    }
    return comesAfter.get(dependent.position)
        ? null
        : app.withAfter(
            Arrays.stream(dependent.predecessors)
                .filter(earlier -> !endsBefore.get(earlier))
                .mapToObj(ids::get)
                .distinct()
                .toList());
  }

  /** A name means its latest run that was not submitted later, or else its first. */
  private void nameRuns(long[] submitMs) {
    Map<String, NavigableMap<Long, List<String>>> runsByName = new HashMap<>();
    for (Dependent app : dependents.values()) {
      for (String name : app.after) {
        runsByName.putIfAbsent(name, new TreeMap<>());
        words(name).forEach(word -> runsByName.putIfAbsent(word, new TreeMap<>()));
      }
    }
    for (int position = 0; position < ids.size(); position++) {
      String id = ids.get(position);
      for (String name : new HashSet<>(List.of(id, REPEAT.matcher(id).replaceFirst("")))) {
        if (runsByName.containsKey(name)) {
          runsByName
              .get(name)
              .computeIfAbsent(submitMs[position], ms -> new ArrayList<>(1))
              .add(id);
        }
      }
    }
    runsByName.values().removeIf(Map::isEmpty);
    for (Dependent app : dependents.values()) {
      app.after =
          app.after.stream()
              .flatMap(
                  name ->
                      isList(name, runsByName.keySet()) ? words(name).stream() : Stream.of(name))
              .flatMap(
                  name -> meantBy(app, name, runsByName.get(name), submitMs[app.position]).stream())
              .toList();
    }
  }

  /** Spaces separate names, unless they are part of one. */
  private static boolean isList(String text, Set<String> names) {
    return !names.contains(text) && words(text).stream().anyMatch(names::contains);
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+", -1));
  }

  private List<String> meantBy(
      Dependent app, String name, @Nullable NavigableMap<Long, List<String>> runs, long submitMs) {
    if (runs == null) {
      return List.of(name);
    }
    Map.Entry<Long, List<String>> latest = runs.floorEntry(submitMs);
    if (latest == null) {
      return runs.firstEntry().getValue();
    }
    if (!latest.getValue().contains(ids.get(app.position))) {
      return latest.getValue();
    }
    // A job that names itself waits for its previous run. With a single run, that is a cycle.
    Map.Entry<Long, List<String>> previous = runs.lowerEntry(submitMs);
    if (previous != null) {
      return previous.getValue();
    }
    return runs.size() > 1 ? List.of() : latest.getValue();
  }

  /** Returns the applications with no more than {@link Dependencies} reads. */
  private AppStream outline() {
    Iterator<String> rest = ids.iterator();
    return () -> rest.hasNext() ? outline(rest.next()) : null;
  }

  private AppSpec outline(String id) {
    Dependent app = dependents.get(id);
    return AppSpec.of(
            id, 0, "", "", NO_MASTER, List.of(), app == null ? Location.of(id) : app.location)
        .withAfter(app == null ? List.of() : app.after);
  }
}
