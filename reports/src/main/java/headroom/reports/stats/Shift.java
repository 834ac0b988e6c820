package headroom.reports.stats;

import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who gains and who loses from one run to another. The largest changes come first.
 *
 * @param queues the leaves that have applications in both runs
 * @param unmatchedQueues those that have applications in only one
 */
public record Shift(
    Change cluster, List<Change> queues, List<Change> users, List<String> unmatchedQueues) {
  private static final int NAMED = 4;

  public static Shift between(Summary before, Summary after) {
    Map<String, GroupStatistics> leavesBefore = withApplications(QueuePaths.leaves(before));
    Map<String, GroupStatistics> leavesAfter = withApplications(QueuePaths.leaves(after));
    List<Change> queues = new ArrayList<>();
    List<String> unmatched = new ArrayList<>();
    leavesBefore.forEach(
        (path, was) -> {
          GroupStatistics is = leavesAfter.remove(QueuePaths.asIn(leavesAfter.keySet(), path));
          if (is == null) {
            unmatched.add(path);
          } else {
            queues.add(new Change(path, was, is));
          }
        });
    unmatched.addAll(leavesAfter.keySet());
    List<Change> users = new ArrayList<>();
    withApplications(before.users())
        .forEach(
            (user, was) -> {
              GroupStatistics is = after.users().get(user);
              if (is != null && is.applications() > 0) {
                users.add(new Change(user, was, is));
              }
            });
    return new Shift(
        new Change("all applications", before.cluster(), after.cluster()),
        largestFirst(queues),
        largestFirst(users),
        unmatched);
  }

  /** Says what happens to the runtime under the named variant, then who gains and who loses. */
  public List<String> sentences(String variant) {
    List<String> sentences = new ArrayList<>(List.of("With " + variant + ", " + overall() + "."));
    List<String> gain = parties(Change.Verdict.GAINS);
    List<String> loss = parties(Change.Verdict.LOSES);
    if (gain.isEmpty() && loss.isEmpty()) {
      sentences.add("No queue or user gains or loses noticeably.");
    } else {
      sentences.add(
          gain.isEmpty() ? "No queue or user gains." : "Gaining: " + String.join("; ", gain) + ".");
      sentences.add(
          loss.isEmpty() ? "No queue or user loses." : "Losing: " + String.join("; ", loss) + ".");
    }
    cpuCaveat().ifPresent(sentences::add);
    if (!unmatchedQueues.isEmpty()) {
      sentences.add(
          "Not compared, because only one of the two runs has applications there: "
              + Words.listing(unmatchedQueues, NAMED)
              + ".");
    }
    return sentences;
  }

  /** Returns the figures, for {@link Json} to write. */
  public Map<String, @Nullable Object> toJson() {
    return Json.object(
        "cluster", cluster.toJson(),
        "queues", queues.stream().map(Change::toJson).toList(),
        "users", users.stream().map(Change::toJson).toList(),
        "unmatched_queues", unmatchedQueues);
  }

  /** Tasks keep their durations on an overloaded CPU, which flatters the run that overloads it. */
  private Optional<String> cpuCaveat() {
    boolean before = CpuLoad.isOverloaded(cluster.before());
    if (before == CpuLoad.isOverloaded(cluster.after())) {
      return Optional.empty();
    }
    return Optional.of(
        (before ? "The baseline" : "This variant")
            + " looks faster than it would be: it alone runs containers that ask for up to "
            + Words.times(CpuLoad.peak(before ? cluster.before() : cluster.after()))
            + " the vcores that exist, and the slowdown from sharing cores is not simulated.");
  }

  private String overall() {
    String was = Words.duration(GroupFigures.runtimeMs(cluster.before()));
    String is = Words.duration(GroupFigures.runtimeMs(cluster.after()));
    long unfinishedBefore = GroupFigures.unfinished(cluster.before());
    long unfinishedAfter = GroupFigures.unfinished(cluster.after());
    String unfinished =
        Words.count(unfinishedAfter, "application")
            + (unfinishedAfter == 1 ? " does" : " do")
            + " not finish"
            + (unfinishedBefore == unfinishedAfter
                ? ", as before"
                : ", against " + Words.number((double) unfinishedBefore) + " before");
    if (Double.isNaN(cluster.relative())) {
      return unfinished;
    }
    String runtime =
        was.equals(is)
            ? "stays at " + was
            : "goes from " + was + " to " + is + " (" + cluster.relativeInWords() + ")";
    return unfinishedBefore + unfinishedAfter == 0
        ? "the mean runtime " + runtime
        : unfinished + "; the mean runtime of the rest " + runtime;
  }

  private List<String> parties(Change.Verdict verdict) {
    return Stream.of(named("queue", queues, verdict), named("user", users, verdict))
        .filter(words -> !words.isEmpty())
        .toList();
  }

  private static String named(String kind, List<Change> changes, Change.Verdict verdict) {
    List<String> names =
        changes.stream()
            .filter(change -> change.verdict() == verdict)
            .map(Change::inWords)
            .toList();
    return names.isEmpty()
        ? ""
        : kind + (names.size() == 1 ? " " : "s ") + Words.listing(names, NAMED);
  }

  private static Map<String, GroupStatistics> withApplications(
      Map<String, GroupStatistics> groups) {
    Map<String, GroupStatistics> used = new TreeMap<>(groups);
    used.values().removeIf(group -> group.applications() == 0);
    return used;
  }

  public static List<Change> largestFirst(List<Change> changes) {
    return changes.stream().sorted(Comparator.comparingDouble(Change::size).reversed()).toList();
  }
}
