package headroom.planner.advise;

import headroom.reports.format.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Short names for changes, each of which differs from the others in more than its number. */
final class ChangeLabels {

  private static final Pattern COMMON_PREFIXES =
      Pattern.compile(
          "yarn\\.scheduler\\.capacity\\.|org\\.apache\\.[a-z.]+|autoscaling\\.|basicAlgorithm\\.|yarnConfig\\.");

  private ChangeLabels() {}

  /** Names each change by its rarest settings, as many as it takes to tell it from the others. */
  static List<String> of(List<ProposedChange> changes) {
    List<List<String>> all = changes.stream().map(ChangeLabels::settings).toList();
    List<String> labels = new ArrayList<>();
    for (List<String> own : all) {
      List<String> rarestFirst =
          own.stream()
              .sorted(Comparator.comparingLong(setting -> holders(all, List.of(setting))))
              .toList();
      // A label says how many settings it leaves out, so only changes of one size can be confused.
      List<List<String>> sameSize =
          all.stream().filter(other -> other.size() == own.size()).toList();
      int named = 1;
      while (named < own.size() && holders(sameSize, rarestFirst.subList(0, named)) > 1) {
        named++;
      }
      labels.add(Words.listing(rarestFirst, named));
    }
    return labels;
  }

  /** Returns all of a change's settings, without the prefixes that say nothing. */
  static List<String> settings(ProposedChange change) {
    return change.values().entrySet().stream()
        .map(setting -> COMMON_PREFIXES.matcher(setting.toString()).replaceAll(""))
        .toList();
  }

  private static long holders(List<List<String>> changes, List<String> settings) {
    return changes.stream().filter(change -> change.containsAll(settings)).count();
  }
}
