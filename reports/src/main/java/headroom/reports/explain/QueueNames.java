package headroom.reports.explain;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Spelling;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Set;

/** Finds the queue of a run that a user means. */
public final class QueueNames {
  private QueueNames() {}

  /** Returns the path for a full or short name, or for a Mesos role. */
  public static String resolve(String name, Summary summary, Location flag) {
    Set<String> paths = summary.queues().keySet();
    String dotted = name.replace('/', '.');
    for (String path : List.of(name, "root." + dotted)) {
      if (paths.contains(path)) {
        return path;
      }
    }
    List<String> matches =
        paths.stream()
            .filter(path -> path.endsWith("." + dotted) || name.equals("root." + path))
            .toList();
    if (matches.size() == 1) {
      return matches.get(0);
    }
    throw matches.isEmpty()
        ? new InputException(
            flag,
            "the run has no queue '" + name + "'",
            Spelling.suggest(name.startsWith("root") ? name : "root." + name, paths))
        : new InputException(
            flag,
            "several queues are named '" + name + "'",
            "use one of: " + String.join(", ", matches));
  }
}
