package headroom.reports.explain;

import headroom.engine.input.Units;
import headroom.engine.waits.Limit;
import headroom.engine.waits.Source;
import headroom.reports.format.Json;
import headroom.reports.format.Moments;
import headroom.reports.format.Words;
import headroom.reports.tables.LimitsJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An {@link Explanation} as lines of text and as JSON. */
public final class ExplanationFormats {
  private static final int MOST_CAUSES_IN_TEXT = 8;
  private static final double MINOR_SHARE = 0.05;
  private static final int QUEUES_SHOWN = 3;

  private ExplanationFormats() {}

  public static List<String> lines(Explanation explanation) {
    List<String> lines = new ArrayList<>(explanation.opening());
    if (explanation.nothingWaited()) {
      lines.add(Explanation.NOTHING_WAITED);
    } else {
      addCauses(explanation, lines);
    }
    explanation
        .contention()
        .ifPresent(
            loss -> {
              lines.add("");
              lines.addAll(loss.lines());
            });
    for (String observation : explanation.observations()) {
      if (!explanation.nothingWaited() || explanation.contention().isPresent()) {
        lines.add("");
      }
      lines.add(observation);
    }
    return lines;
  }

  private static void addCauses(Explanation explanation, List<String> lines) {
    List<Explanation.Entry> causes = explanation.causes();
    lines.add(
        "In %s, requests were unmet for %s, summed over applications."
            .formatted(explanation.subject(), Units.formatMs(explanation.unmetMs())));
    for (int rank = 0; rank < Math.min(MOST_CAUSES_IN_TEXT, causes.size()); rank++) {
      lines.add("");
      lines.addAll(lines(rank + 1, causes.get(rank), explanation));
    }
    if (causes.size() > MOST_CAUSES_IN_TEXT) {
      lines.add("");
      lines.add(
          "For "
              + Words.count(causes.size() - MOST_CAUSES_IN_TEXT, "smaller cause")
              + ", use --queue or --json.");
    }
  }

  public static Object json(Explanation explanation) {
    List<String> findings = new ArrayList<>(explanation.opening());
    findings.addAll(explanation.findings());
    List<Explanation.Entry> causes = explanation.causes();
    return Json.object(
        "subject",
        explanation.subject(),
        "cause",
        explanation.nothingWaited() ? null : causes.get(0).bottleneck().rootCause().label(),
        "unmet_ms",
        explanation.unmetMs(),
        "findings",
        findings,
        "causes",
        causes.stream().map(entry -> json(entry, explanation)).toList(),
        "contention",
        explanation.contention().map(ContentionLoss::json).orElse(null));
  }

  /** Returns a setting with its value and the place where it was set. */
  public static String describe(Source source) {
    return source.property()
        + " = "
        + source.value()
        + " ("
        + (source.location() == null ? "a default that nobody set" : source.location())
        + ")";
  }

  private static List<String> lines(int rank, Explanation.Entry entry, Explanation all) {
    Bottleneck bottleneck = entry.bottleneck();
    Limit limit = bottleneck.evidence().limit();
    DelayedApps waiters = entry.waiters();
    List<String> lines = new ArrayList<>();
    lines.add(
        rank
            + ". "
            + bottleneck.rootCause().label()
            + ": "
            + bottleneck.title()
            + " ("
            + Units.formatMs(bottleneck.unmetMs())
            + ", "
            + Words.percent((double) bottleneck.unmetMs() / Math.max(1, all.unmetMs()))
            + ")");
    if (bottleneck.unmetMs() < MINOR_SHARE * all.unmetMs() && limit.operands().isEmpty()) {
      return lines;
    }
    lines.add("   Binds on:  " + limit.scope());
    lines.add(
        "   Why:       "
            + bottleneck.arithmetic()
            + (limit.operands().isEmpty() && all.origin().isEmpty()
                ? ""
                : " (As of "
                    + Moments.of(all.origin(), (double) bottleneck.evidence().atMs())
                    + ".)"));
    limit.sources().forEach(source -> lines.add("   Set by:    " + describe(source)));
    lines.add(
        "   Waited:    "
            + Words.count(waiters.apps(), "application")
            + " of "
            + Words.count(waiters.users(), "user")
            + " in "
            + Words.listing(bottleneck.queues(), QUEUES_SHOWN)
            + "; longest "
            + waiters.longestInWords());
    lines.add(
        "   Idle:      "
            + Words.memory((double) bottleneck.meanIdleMb())
            + " on average meanwhile, "
            + Words.percent((double) bottleneck.meanIdleMb() / Math.max(1, all.totalMb()))
            + " of the cluster's memory");
    for (Map<String, String> remedy : bottleneck.remedies()) {
      lines.add(
          "   Try:       "
              + remedy.entrySet().stream()
                  .map(Object::toString)
                  .collect(Collectors.joining(" with ")));
    }
    return lines;
  }

  private static Object json(Explanation.Entry entry, Explanation all) {
    Bottleneck bottleneck = entry.bottleneck();
    var json = LimitsJson.of(bottleneck.evidence());
    json.putAll(
        Json.object(
            "unmet_ms",
            bottleneck.unmetMs(),
            "mean_idle_mb",
            bottleneck.meanIdleMb(),
            "remedies",
            bottleneck.remedies(),
            "only_moves_wait",
            bottleneck.onlyMovesWait(),
            "title",
            bottleneck.title(),
            "share",
            (double) bottleneck.unmetMs() / (double) all.unmetMs(),
            "queues",
            bottleneck.queues(),
            "applications",
            entry.waiters().apps(),
            "users",
            entry.waiters().users(),
            "longest",
            entry.waiters().longest().stream()
                .map(
                    waiter ->
                        Json.object(
                            "app", waiter.app(),
                            "user", waiter.user(),
                            "unmet_ms", waiter.unmetMs()))
                .toList()));
    return json;
  }
}
