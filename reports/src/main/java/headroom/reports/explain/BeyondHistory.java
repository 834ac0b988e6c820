package headroom.reports.explain;

import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.reports.format.Words;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The warnings that a forecast rests on more than was recorded, or on a stand-in. They belong
 * beside its answer.
 */
public final class BeyondHistory {
  private static final int NAMED = 6;

  private BeyondHistory() {}

  public static List<Warning> warnings(Summary run) {
    return run.warnings().stream().filter(Warning::isBeyondHistory).toList();
  }

  /** Returns a sentence for each warning of a run. */
  public static List<String> sentences(Summary run) {
    return besideAnswer(run).stream().map(warning -> Words.heading(sentence(warning))).toList();
  }

  /** Returns a sentence for each warning of some runs, with the names of those that have it. */
  public static List<String> sentences(Map<String, Summary> runsByName) {
    Warnings distinct = new Warnings();
    runsByName.values().forEach(run -> besideAnswer(run).forEach(distinct::add));
    List<String> sentences = new ArrayList<>();
    for (Warning warning : distinct.list()) {
      List<String> names =
          runsByName.entrySet().stream()
              .filter(
                  run ->
                      run.getValue().warnings().stream()
                          .map(Warning::message)
                          .anyMatch(warning.message()::equals))
              .map(Map.Entry::getKey)
              .toList();
      sentences.add("With " + Words.listing(names, NAMED) + ", " + sentence(warning));
    }
    return sentences;
  }

  /** Returns a sentence for each stand-in for a vendor's algorithm. */
  public static List<String> standIns(Summary run) {
    return run.warnings().stream()
        .filter(Warning::isStandIn)
        .map(warning -> Words.heading(sentence(warning)))
        .toList();
  }

  private static List<Warning> besideAnswer(Summary run) {
    return run.warnings().stream()
        .filter(warning -> warning.isBeyondHistory() || warning.isStandIn())
        .toList();
  }

  private static String sentence(Warning warning) {
    return warning.message()
        + (warning.location().line() == 0 ? "." : " (first at " + warning.location() + ").");
  }
}
