package headroom.planner.migrate;

import headroom.engine.input.Warning;
import headroom.reports.explain.Endings;
import headroom.reports.explain.Observations;
import headroom.reports.format.Words;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of moving a scenario from the Fair to the Capacity Scheduler.
 *
 * @param translated each queue under the translation alone
 * @param queues each queue under the files that were written
 * @param translatedUnseen as {@code unseen}, under the translation alone
 * @param unseen each queue under the written files on resamplings of the workload; none if it is
 *     too small to resample
 * @param runs how many the search made
 * @param differences what has no equivalent, with the keys of the settings that it concerns
 * @param needs what the files use that some release lacks, where no release is stated
 * @param keptLimits whether the search was not allowed to change limits
 */
public record Migration(
    Summary fair,
    Summary capacity,
    List<QueueChange> translated,
    List<QueueChange> queues,
    List<QueueChange> translatedUnseen,
    List<QueueChange> unseen,
    List<Tuned> tuned,
    int runs,
    List<MovedApp> moved,
    Map<Untranslatable, SortedSet<String>> differences,
    List<String> needs,
    boolean keptLimits,
    List<Warning> warnings) {
  public static final List<String> COLUMNS =
      List.of(
          "queue",
          "applications",
          "mean: Fair",
          "Capacity",
          "change",
          "p95: Fair",
          "Capacity",
          "change");

  private static final int MOST_NAMED = 5;

  /**
   * A property that the search changed.
   *
   * @param translated null if the translation left it unset
   */
  public record Tuned(String name, @Nullable String translated, String value) {
    public String inWords() {
      return name + " = " + value + (translated == null ? "" : " (translated: " + translated + ")");
    }
  }

  /** Returns whether a property states a policy, which the operator may not be free to change. */
  static boolean isLimit(String name) {
    return name.endsWith(".maximum-capacity") || name.endsWith(".max-parallel-apps");
  }

  /** Returns whether no queue loses work, or is more than 10% worse than under Fair. */
  public boolean isGood() {
    return queues.stream().allMatch(QueueChange::isTolerated);
  }

  /** Returns the outcome in plain sentences. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>(List.of(verdict()));
    QueueChange untuned = QueueChange.worst(translated);
    if (!tuned.isEmpty()) {
      findings.add(
          "With the translation alone, the worst was %s (%s). A search of %s changed %s."
              .formatted(
                  untuned.queue(),
                  untuned.riseInWords(),
                  Words.count(runs, "run"),
                  Words.count(tuned.size(), "setting")));
    } else if (untuned.rise() > 0) {
      findings.add(
          "The files hold the translation alone: none of the "
              + Words.count(runs, "change")
              + " that were tried did better.");
    }
    List<String> limits =
        tuned.stream().filter(set -> isLimit(set.name)).map(Tuned::inWords).toList();
    if (!limits.isEmpty()) {
      findings.add(
          "Nothing that was tried came within 10% with Fair's limits, so check that these may change: "
              + Words.listing(limits, MOST_NAMED)
              + ". --keep-limits forbids that.");
    }
    if (!isGood()) {
      findings.add(
          keptLimits ? "Try more --runs, or leave out --keep-limits." : "Try more --runs.");
    }
    if (!unseen.isEmpty()) {
      QueueChange worst = QueueChange.worst(unseen);
      findings.add(
          "On resamplings of the workload that the search did not see, the worst is %s (%s)%s.%s"
              .formatted(
                  worst.queue(),
                  worst.riseInWords(),
                  tuned.isEmpty()
                      ? ""
                      : ", against "
                          + QueueChange.worst(translatedUnseen).riseInWords()
                          + " with the translation alone",
                  isGood() && !worst.isTolerated()
                      ? " So the settings suit this workload better than others like it; a longer history gives steadier ones."
                      : ""));
    }
    if (!moved.isEmpty()) {
      findings.add(
          "Placement differs for %s. The first: %s."
              .formatted(Words.count(moved.size(), "application"), moved.get(0).inWords()));
    }
    if (!needs.isEmpty()) {
      findings.add(
          "The scenario names no release of Hadoop, and the files need %s. For an older one, give --hadoop."
              .formatted(Words.listing(needs, Integer.MAX_VALUE)));
    }
    Endings.earlyEnd(fair).ifPresent(sentence -> findings.add("Under Fair: " + sentence));
    Observations.estimatedShapes(fair).ifPresent(findings::add);
    return findings;
  }

  private String verdict() {
    QueueChange worst = QueueChange.worst(queues);
    if (worst.rise() <= 0) {
      return "Under the Capacity Scheduler, no queue's mean or p95 runtime is worse than under Fair.";
    }
    if (isGood()) {
      return "Under the Capacity Scheduler, every queue's mean and p95 runtime are within 10%% of Fair's or better. The worst is %s (%s)."
          .formatted(worst.queue(), worst.riseInWords());
    }
    List<String> worse =
        queues.stream()
            .filter(queue -> !queue.isTolerated())
            .sorted(QueueChange.WORST_FIRST)
            .map(queue -> queue.queue() + " (" + queue.riseInWords() + ")")
            .toList();
    return "Under the Capacity Scheduler, the mean or p95 runtime stays over 10% worse than under Fair in "
        + Words.listing(worse, MOST_NAMED)
        + ".";
  }

  /** Returns a row of {@link #COLUMNS} for each queue, the worst first. */
  public List<List<String>> rows() {
    return queues.stream()
        .sorted(QueueChange.WORST_FIRST)
        .map(
            queue ->
                List.of(
                    queue.queue(),
                    Words.number(queue.applications())
                        + (queue.lost() > 0 ? " (" + Words.number(queue.lost()) + " lost)" : ""),
                    Words.duration(queue.meanBeforeMs()),
                    Words.duration(queue.meanAfterMs()),
                    change(queue.meanBeforeMs(), queue.meanAfterMs()),
                    Words.duration(queue.p95BeforeMs()),
                    Words.duration(queue.p95AfterMs()),
                    change(queue.p95BeforeMs(), queue.p95AfterMs())))
        .toList();
  }

  private static String change(double beforeMs, double afterMs) {
    return Double.isFinite(beforeMs)
        ? Words.signedPercent(QueueChange.riseBetween(beforeMs, afterMs))
        : "";
  }

  /** Returns a sentence for each thing that has no equivalent, naming a few of its settings. */
  public List<String> differencesInWords(int mostSettings) {
    List<String> sentences = new ArrayList<>();
    differences.forEach(
        (difference, keys) ->
            sentences.add(
                difference.sentence
                    + (keys.isEmpty()
                        ? ""
                        : " (" + Words.listing(List.copyOf(keys), mostSettings) + ")")));
    return sentences;
  }
}
