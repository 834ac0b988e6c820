package headroom.reports.stats;

import headroom.engine.spec.ImportMark;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who gains and who loses from one run to another. The largest changes come first.
 *
 * @param queues by where the first run placed the applications
 * @param unmatchedQueues those none of whose applications is in both runs
 * @param cpuCaveat empty, unless the runs differ in what contention costs them, or would cost if it
 *     were on
 * @param cannotTell empty, unless the difference hangs on vcores that the history lacks
 */
public record RunDifference(
    GroupDifference cluster,
    List<GroupDifference> queues,
    List<GroupDifference> users,
    List<String> unmatchedQueues,
    Optional<String> cpuCaveat,
    Optional<String> cannotTell) {
  private static final int NAMED = 4;

  /** A smaller share of the mean runtime is not worth a sentence. */
  private static final double NOTABLE_CONTENTION = 0.01;

  public static RunDifference between(Summary before, Summary after, PairedApps apps) {
    Map<String, PairedApps> queues = apps.groupBy(app -> QueuePaths.asIn(before, app.queue()));
    return new RunDifference(
        GroupDifference.of(GroupDifference.ALL, apps),
        changes(queues),
        changes(apps.groupBy(AppOutcome::user)),
        queues.entrySet().stream()
            .filter(queue -> !queue.getValue().hasAnyInBothRuns())
            .map(Map.Entry::getKey)
            .toList(),
        cpuCaveat(before, after).or(() -> contention(before, after)),
        cannotTell(before, after));
  }

  /** Returns the same with the differences that the two runs had under each shift of timing. */
  public RunDifference withShifts(List<RunDifference> shifts) {
    return new RunDifference(
        cluster.withShifts(shifts.stream().map(RunDifference::cluster).toList()),
        withShifts(queues, shifts.stream().map(RunDifference::queues)),
        withShifts(users, shifts.stream().map(RunDifference::users)),
        unmatchedQueues,
        cpuCaveat,
        cannotTell);
  }

  private static List<GroupDifference> withShifts(
      List<GroupDifference> groups, Stream<List<GroupDifference>> shifts) {
    Map<String, List<GroupDifference>> byName =
        shifts.flatMap(List::stream).collect(Collectors.groupingBy(GroupDifference::name));
    return groups.stream()
        .map(group -> group.withShifts(byName.getOrDefault(group.name(), List.of())))
        .toList();
  }

  /** Says what happens to the runtime under the named variant, then who gains and who loses. */
  public List<String> sentences(String variant) {
    if (cannotTell.isPresent()) {
      return List.of(
          "This history cannot tell what " + variant + " would change: " + cannotTell.get() + ".");
    }
    List<String> sentences = new ArrayList<>(List.of("With " + variant + ", " + overall() + "."));
    timing().ifPresent(sentences::add);
    sentences.addAll(whoGainsAndLoses());
    if (cluster.inOneRun() > 0) {
      sentences.add(
          "Not compared: "
              + Words.count(cluster.inOneRun(), "application")
              + " that only one of the two runs has"
              + (unmatchedQueues.isEmpty()
                  ? ""
                  : ", with all of " + Words.listing(unmatchedQueues, NAMED))
              + ".");
    }
    cpuCaveat.ifPresent(sentences::add);
    return sentences;
  }

  /** Returns the same with only the queues and users that lose. */
  public RunDifference losers() {
    Predicate<GroupDifference> loses =
        change -> change.direction() == GroupDifference.Direction.LOSES;
    return new RunDifference(
        cluster,
        queues.stream().filter(loses).toList(),
        users.stream().filter(loses).toList(),
        List.of(),
        cpuCaveat,
        cannotTell);
  }

  /** Returns the figures, for {@link Json} to write. */
  public Map<String, @Nullable Object> toJson() {
    if (cannotTell.isPresent()) {
      return Json.object(
          "cluster",
          Json.object("name", cluster.name(), "verdict", "unknown"),
          "queues",
          List.of(),
          "users",
          List.of(),
          "cannot_tell",
          cannotTell.get());
    }
    return Json.object(
        "cluster", cluster.toJson(),
        "queues", queues.stream().map(GroupDifference::toJson).toList(),
        "users", users.stream().map(GroupDifference::toJson).toList(),
        "unmatched_queues", unmatchedQueues);
  }

  private static List<GroupDifference> changes(Map<String, PairedApps> groups) {
    return GroupDifference.largestFirst(
        groups.entrySet().stream()
            .filter(group -> group.getValue().hasAnyInBothRuns())
            .map(group -> GroupDifference.of(group.getKey(), group.getValue()))
            .toList());
  }

  private static Optional<String> cannotTell(Summary before, Summary after) {
    MarkedApps unknown = MarkedApps.in(after, ImportMark.UNKNOWN_VCORES);
    return unknown.isMaterial() && CpuLoad.booksVcores(before) != CpuLoad.booksVcores(after)
        ? Optional.of(unknown.unknownVcores())
        : Optional.empty();
  }

  /**
   * Without contention an overloaded CPU costs nothing, which flatters the run that overloads it.
   */
  private static Optional<String> cpuCaveat(Summary before, Summary after) {
    boolean baseline = isFlattered(before);
    if (baseline == isFlattered(after)) {
      return Optional.empty();
    }
    return Optional.of(
        (baseline ? "The baseline" : "This variant")
            + " looks faster than it would be: it runs containers that ask for up to "
            + Words.times(CpuLoad.peak((baseline ? before : after).cluster()))
            + " the vcores that exist, with contention off.");
  }

  private static Optional<String> contention(Summary before, Summary after) {
    double beforeMs = meanContentionMs(before);
    double afterMs = meanContentionMs(after);
    return Math.abs(afterMs - beforeMs)
            > NOTABLE_CONTENTION * GroupFigures.runtimeMs(before.cluster())
        ? Optional.of(
            "CPU contention costs the mean application %s, against %s before."
                .formatted(Words.duration(afterMs), Words.duration(beforeMs)))
        : Optional.empty();
  }

  private static double meanContentionMs(Summary run) {
    return GroupFigures.contentionMs(run.cluster())
        / (double) Math.max(1, run.cluster().applications());
  }

  private static boolean isFlattered(Summary run) {
    return !run.hasContention() && CpuLoad.isOverloaded(run.cluster());
  }

  private String overall() {
    String was = Words.duration(cluster.mean().beforeMs());
    String is = Words.duration(cluster.mean().afterMs());
    String runtime =
        was.equals(is)
            ? " stays at " + was
            : " goes from " + was + " to " + is + " (" + cluster.mean().relativeInWords() + ")";
    long before = cluster.unfinishedBefore();
    long after = cluster.unfinishedAfter();
    String unfinished =
        before + after == 0
            ? ""
            : Words.count(after, "application")
                + (after == 1 ? " does not finish" : " do not finish")
                + (before == after
                    ? ", as before; "
                    : ", against " + Words.number((double) before) + " before; ");
    if (cluster.compared() == 0) {
      return unfinished + "no application finishes in both runs, so no runtimes are compared";
    }
    return before + after + cluster.inOneRun() == 0
        ? "the mean runtime" + runtime
        : "%sthe mean runtime of the %s finished in both runs%s"
            .formatted(unfinished, Words.count(cluster.compared(), "application"), runtime);
  }

  /** Says how much of the change of the mean runtime may be chance. */
  private Optional<String> timing() {
    RuntimeChange mean = cluster.mean();
    if (mean.shifts().isEmpty() || cluster.compared() == 0) {
      return Optional.empty();
    }
    String sentence =
        "Over %s, the change is %s"
            .formatted(
                Spread.shifts(mean.shifts().size()),
                mean.spread(RuntimeChange::relative).asChanges());
    if (mean.direction() == GroupDifference.Direction.TOO_CLOSE) {
      sentence +=
          ", and timing alone moves the mean runtime by "
              + Words.duration(mean.spreadMs())
              + ": too close to call"
              + (cluster.p95().direction() == GroupDifference.Direction.LOSES
                  ? ", but the p95 clearly rises"
                  : "");
    }
    if (cluster.lost() == 0 && cluster.shiftsThatLoseWork() > 0) {
      sentence +=
          "; under " + cluster.shiftsThatLoseWork() + " of them, an application no longer finishes";
    }
    return Optional.of(sentence + ".");
  }

  private List<String> whoGainsAndLoses() {
    List<String> gain = parties(GroupDifference.Direction.GAINS);
    List<String> loss = parties(GroupDifference.Direction.LOSES);
    List<String> close = parties(GroupDifference.Direction.TOO_CLOSE);
    String nobody = close.isEmpty() ? "No queue or user " : "No queue or user clearly ";
    List<String> sentences = new ArrayList<>();
    if (!gain.isEmpty() || !loss.isEmpty()) {
      sentences.add(
          gain.isEmpty() ? nobody + "gains." : "Gaining: " + String.join("; ", gain) + ".");
      sentences.add(
          loss.isEmpty() ? nobody + "loses." : "Losing: " + String.join("; ", loss) + ".");
    } else if (close.isEmpty() && cluster.compared() > 0) {
      sentences.add("No queue or user gains or loses noticeably.");
    }
    if (!close.isEmpty()) {
      sentences.add("Too close to call: " + String.join("; ", close) + ".");
    }
    return sentences;
  }

  private List<String> parties(GroupDifference.Direction direction) {
    return Stream.of(named("queue", queues, direction), named("user", users, direction))
        .filter(words -> !words.isEmpty())
        .toList();
  }

  private static String named(
      String kind, List<GroupDifference> changes, GroupDifference.Direction direction) {
    List<String> names =
        changes.stream()
            .filter(change -> change.direction() == direction)
            .map(GroupDifference::inWords)
            .toList();
    return names.isEmpty()
        ? ""
        : kind + (names.size() == 1 ? " " : "s ") + Words.listing(names, NAMED);
  }
}
