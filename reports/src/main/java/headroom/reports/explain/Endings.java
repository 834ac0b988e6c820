package headroom.reports.explain;

import headroom.engine.input.Units;
import headroom.reports.format.Moments;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says what became of the applications that did not finish. */
public final class Endings {
  private static final int NAMES_SHOWN = 10;

  private Endings() {}

  /** Returns the warning that a run stalled or was cut off, with the applications left. */
  public static Optional<String> earlyEnd(Summary summary) {
    String left =
        " at %s with %s left: %s."
            .formatted(
                Moments.of(summary.origin(), (double) summary.endMs()),
                Words.count(summary.applicationsLeft(), "application"),
                left(summary));
    return switch (summary.ending()) {
      case COMPLETE -> Optional.empty();
      case CUT_OFF -> Optional.of("The run was cut off by 'until'" + left);
      case STALLED -> Optional.of("The run stalled" + left + " Nothing could start any more.");
    };
  }

  /** Returns how many applications were rejected or failed, if any was. */
  public static Optional<String> refusals(GroupStatistics group) {
    return refusals(group, "the diagnostics in apps.csv say why");
  }

  /** Does the same where there is no {@code apps.csv}. {@code rest} ends the sentence. */
  public static Optional<String> refusals(GroupStatistics group, String rest) {
    List<String> parts = new ArrayList<>();
    for (String state : List.of("rejected", "failed")) {
      if (group.value(state) > 0) {
        parts.add(Units.formatNumber(group.value(state)) + " " + state);
      }
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Of %s, %s: they count as never finishing, and %s."
                .formatted(
                    Words.count(group.applications(), "application"),
                    String.join(" and ", parts),
                    rest));
  }

  /** Returns how many deadlines were missed, if there are any to miss. */
  public static Optional<String> deadlines(GroupStatistics group) {
    return GroupFigures.deadlines(group) == 0
        ? Optional.empty()
        : Optional.of(
            "Missed deadlines: %s of %s."
                .formatted(
                    Units.formatNumber((double) GroupFigures.missedDeadlines(group)),
                    Units.formatNumber((double) GroupFigures.deadlines(group))));
  }

  private static String left(Summary summary) {
    List<String> named = summary.firstApplicationsLeft().stream().limit(NAMES_SHOWN).toList();
    long unnamed = summary.applicationsLeft() - named.size();
    return String.join(", ", named) + (unnamed > 0 ? " and " + unnamed + " more in apps.csv" : "");
  }
}
