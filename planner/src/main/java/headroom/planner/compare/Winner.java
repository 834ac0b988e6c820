package headroom.planner.compare;

import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupDifference;
import headroom.reports.stats.RuntimeChange;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The variant that finishes most and has the shortest mean runtime, and whether that holds.
 *
 * @param ranking the best first; at least two
 * @param tied the others of which the best is not clearly ahead
 */
public record Winner(List<Entrant> ranking, List<Entrant> tied) implements Verdict {
  private static final int NAMED = 4;

  /**
   * A variant that ran.
   *
   * @param cluster all its applications against the baseline's
   * @param beyondHistory whether its figures rest on more than was recorded
   * @param leastLeadMs for a rerun without shifts, the spread of the run that had them; else 0
   */
  public record Entrant(
      Variant variant, GroupDifference cluster, boolean beyondHistory, double leastLeadMs) {
    String label() {
      return variant.label();
    }

    boolean isClearlyAheadOf(Entrant other) {
      long moreFinished = other.cluster.unfinishedAfter() - cluster.unfinishedAfter();
      LongSummaryStatistics underShifts =
          IntStream.range(0, cluster.shifts().size())
              .mapToLong(
                  shift ->
                      other.cluster.shifts().get(shift).unfinishedAfter()
                          - cluster.shifts().get(shift).unfinishedAfter())
              .summaryStatistics();
      return (moreFinished > 0 && underShifts.getMin() > 0)
          || (moreFinished >= 0
              && underShifts.getMin() >= 0
              && from(other).direction() == GroupDifference.Direction.GAINS
              && from(other).beforeMs() - from(other).afterMs()
                  > Math.max(leastLeadMs, other.leastLeadMs));
    }

    /** Returns the same variant with the figures of a rerun that had no shifts of its own. */
    Entrant with(GroupDifference rerun) {
      return new Entrant(
          variant, rerun, beyondHistory, cluster.mean().spread(RuntimeChange::afterMs).width());
    }

    RuntimeChange from(Entrant other) {
      return cluster.mean().from(other.cluster.mean());
    }
  }

  /** Returns it, unless there is nothing to rank. */
  static Optional<Winner> among(List<Entrant> entrants) {
    List<Entrant> ranking =
        entrants.stream()
            .sorted(
                Comparator.comparingLong((Entrant each) -> each.cluster.unfinishedAfter())
                    .thenComparingDouble(each -> each.cluster.mean().relative()))
            .toList();
    // Variants with other applications than the baseline's have no runtime to be ranked by.
    if (ranking.size() < 2
        || ranking.stream()
            .anyMatch(
                each ->
                    each.cluster.compared() == 0
                        && each.cluster.unfinishedAfter()
                            == ranking.get(0).cluster.unfinishedAfter())) {
      return Optional.empty();
    }
    return Optional.of(
        new Winner(
            ranking,
            ranking.stream()
                .skip(1)
                .filter(other -> !ranking.get(0).isClearlyAheadOf(other))
                .toList()));
  }

  /** Returns the first of the ranking, however small its lead. */
  Entrant best() {
    return ranking.get(0);
  }

  @Override
  public Optional<Variant> variant() {
    return tied.isEmpty() && !best().beyondHistory ? Optional.of(best().variant) : Optional.empty();
  }

  @Override
  public String sentence() {
    if (!tied.isEmpty()) {
      boolean level =
          tied.stream()
              .allMatch(
                  other ->
                      best().from(other).direction() == GroupDifference.Direction.SAME
                          && other.cluster.unfinishedAfter() == best().cluster.unfinishedAfter());
      return "No variant wins: "
          + labels(Stream.concat(Stream.of(best()), tied.stream()))
          + (level ? " have the same mean runtime, within 1% or 1 s." : " are too close to call.");
    }
    Entrant next = ranking.get(1);
    long moreFinished = next.cluster.unfinishedAfter() - best().cluster.unfinishedAfter();
    String lead =
        moreFinished > 0
            ? "with %s fewer unfinished than %s"
                .formatted(Words.count(moreFinished, "application"), next.label())
            : "with a mean runtime of %s against %s for %s"
                .formatted(
                    Words.duration(best().from(next).afterMs()),
                    Words.duration(best().from(next).beforeMs()),
                    next.label());
    if (best().beyondHistory) {
      return "No winner can be named: %s is ahead, %s, but the history cannot tell whether it would be."
          .formatted(best().label(), lead);
    }
    String wins =
        ranking.size() == 2
            ? best().label() + " wins"
            : "Of %s variants, %s does best".formatted(ranking.size(), best().label());
    return wins
        + (ranking.stream().anyMatch(Entrant::beyondHistory) ? " as simulated, " : ", ")
        + lead
        + ".";
  }

  @Override
  public List<String> sentences() {
    return List.of(sentence() + doubt().map(" "::concat).orElse(""));
  }

  @Override
  public String decision() {
    RuntimeChange lead = best().from(ranking.get(1));
    return variant().isEmpty() || lead.shifts().isEmpty()
        ? sentence()
        : sentence().replaceFirst("\\.$", "")
            + " ("
            + lead.spread(RuntimeChange::relative).asChanges()
            + " under shifts of timing).";
  }

  /** Names the losers whose figures rest on more than was recorded, if there are any. */
  private Optional<String> doubt() {
    String unknown = labels(ranking.stream().filter(Entrant::beyondHistory));
    return variant().isEmpty() || unknown.isEmpty()
        ? Optional.empty()
        : Optional.of("The history cannot tell how " + unknown + " would really do.");
  }

  @Override
  public Map<String, @Nullable Object> toJson() {
    return Json.object(
        "by",
        "runtime",
        "winner",
        variant().map(Variant::keys).orElse(null),
        "ahead",
        best().variant.keys(),
        "too_close",
        tied.stream().map(each -> each.variant.keys()).toList(),
        "sentence",
        sentence());
  }

  private static String labels(Stream<Entrant> entrants) {
    // A label may hold commas itself.
    return Words.listing(
        entrants
            .map(each -> each.variant.keys().size() > 1 ? "(" + each.label() + ")" : each.label())
            .toList(),
        NAMED);
  }
}
