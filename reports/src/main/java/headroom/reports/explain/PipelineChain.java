package headroom.reports.explain;

import headroom.reports.format.Moments;
import headroom.reports.format.ResultRow;
import headroom.reports.format.Words;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** An application, the one that held it back, the one that held that back, and so on. */
final class PipelineChain {
  private static final int MOST_LINKS_TOLD = 12;

  /** A row of {@code apps.csv}. A time that never came is NaN. */
  private record ChainLink(
      String id,
      String queue,
      String state,
      String diagnostics,
      double dueMs,
      double submitMs,
      double finishMs,
      double idealMs,
      double deadlineMs,
      String heldBy) {
    static ChainLink of(ResultRow row) {
      return new ChainLink(
          row.text("app"),
          row.text("queue"),
          row.text("state"),
          row.text("diagnostics"),
          row.number("submit_ms") - row.number("held_ms"),
          row.number("submit_ms"),
          row.number("finish_ms"),
          row.number("ideal_runtime_ms"),
          row.number("deadline_ms"),
          row.text("held_by"));
    }

    boolean isFinished() {
      return state.equals("finished");
    }

    double lostMs() {
      return isFinished() ? Math.max(0, finishMs - submitMs - idealMs) : Double.POSITIVE_INFINITY;
    }
  }

  private final Optional<ZonedDateTime> origin;
  private final Set<String> ids = new LinkedHashSet<>();

  /** From the earliest to the application itself. Work from before the window has no row. */
  private final List<ChainLink> links = new ArrayList<>();

  PipelineChain(RunFolder run, String id) {
    origin = run.summary().origin();
    Map<String, String> holders = new HashMap<>();
    run.forEachRow(
        ResultTable.APPS,
        row -> {
          if (row.has("held_by")) {
            holders.put(row.text("app"), row.text("held_by"));
          }
        });
    String next = id;
    while (next != null && ids.add(next)) {
      next = holders.get(next);
    }
    Map<String, ChainLink> byId = new HashMap<>();
    run.forEachRow(
        ResultTable.APPS,
        row -> {
          if (row.has("held_ms") && ids.contains(row.text("app"))) {
            byId.putIfAbsent(row.text("app"), ChainLink.of(row));
          }
        });
    ids.stream().map(byId::get).filter(Objects::nonNull).forEach(links::add);
    Collections.reverse(links);
  }

  /** Says how many deadlines of some queues were missed, if any was. */
  static Optional<String> missedDeadlines(
      RunFolder run, GroupStatistics group, Predicate<String> queues) {
    if (GroupFigures.missedDeadlines(group) == 0) {
      return Optional.empty();
    }
    List<AppOutcome> worst = new ArrayList<>(1);
    run.forEachApp(
        (app, row) -> {
          if (app.lateMs() > (worst.isEmpty() ? 0 : worst.get(0).lateMs())
              && queues.test(QueuePaths.asIn(run.summary(), app.queue()))) {
            worst.clear();
            worst.add(app);
          }
        });
    return Endings.deadlines(group)
        .map(missed -> missed + worst.stream().map(PipelineChain::worst).findFirst().orElse(""));
  }

  private static String worst(AppOutcome app) {
    return " The worst is %s, which %s; 'explain --app' says why."
        .formatted(
            app.id(),
            app.isFinished() ? "was " + Words.duration(app.lateMs()) + " late" : "did not finish");
  }

  boolean contains(String id) {
    return ids.contains(id);
  }

  /** Returns how many applications come before the one that was asked about. */
  int before() {
    return ids.size() - 1;
  }

  /** Returns what there is to say of its deadline and of the chain; nothing if it has neither. */
  List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    if (links.isEmpty()) {
      return sentences;
    }
    ChainLink last = links.get(links.size() - 1);
    deadline(last).ifPresent(sentences::add);
    if (before() > 0) {
      sentences.add(
          "It was to be submitted at %s, and %s held it back. The chain, from its start:"
              .formatted(at(last.dueMs), last.heldBy));
      if (!links.get(0).heldBy.isEmpty()) {
        sentences.add(links.get(0).heldBy + " was still running when the imported window began.");
      }
      sentences.addAll(steps());
    }
    if (last.isFinished() && last.finishMs > last.deadlineMs) {
      sentences.add(atBest(last));
    }
    return sentences;
  }

  private Optional<String> deadline(ChainLink app) {
    if (Double.isNaN(app.deadlineMs) || app.state.equals("unsubmitted")) {
      return Optional.empty();
    }
    String deadline = " its deadline of " + at(app.deadlineMs);
    double lateMs = app.finishMs - app.deadlineMs;
    if (!app.isFinished()) {
      return Optional.of("It did not finish, and so counts as missing" + deadline + ".");
    }
    return Optional.of(
        lateMs > 0
            ? "It missed" + deadline + " by " + Words.duration(lateMs) + "."
            : "It met" + deadline + " with " + Words.duration(Math.abs(lateMs)) + " to spare.");
  }

  /** Of a long chain, it tells those that lost the most. */
  private List<String> steps() {
    Set<ChainLink> told =
        links.stream()
            .sorted(Comparator.comparingDouble(ChainLink::lostMs).reversed())
            .limit(MOST_LINKS_TOLD)
            .collect(Collectors.toSet());
    List<String> steps = new ArrayList<>();
    for (int i = 0; i < links.size(); i++) {
      ChainLink link = links.get(i);
      if (told.contains(link)) {
        steps.add("%d. %s in %s %s.".formatted(i + 1, link.id, link.queue, fate(link)));
      }
    }
    if (links.size() > told.size()) {
      steps.add("The other " + (links.size() - told.size()) + " lost no more time than these.");
    }
    return steps;
  }

  private String fate(ChainLink app) {
    return switch (app.state) {
      case "finished" ->
          "took %s from %s, of which it lost %s"
              .formatted(
                  Words.duration(app.finishMs - app.submitMs),
                  at(app.submitMs),
                  Words.duration(app.lostMs()));
      case "rejected" -> "was rejected: " + app.diagnostics;
      case "failed" -> "failed: " + app.diagnostics;
      case "unsubmitted" -> "was due at " + at(app.dueMs) + ", after the end of the run";
      default -> "was still " + app.state + " when the run ended";
    };
  }

  /** Another chain may take the place of this one, so the real end can only be later. */
  private String atBest(ChainLink last) {
    double endMs = links.get(0).submitMs;
    for (ChainLink link : links) {
      endMs = Math.max(endMs, link.dueMs) + link.idealMs;
    }
    return "If every request were met at once, %s would end at %s, "
            .formatted(before() > 0 ? "this chain" : "it", at(endMs))
        + (endMs > last.deadlineMs
            ? "still "
                + Words.duration(endMs - last.deadlineMs)
                + " late. More nodes cannot mend that: the work must start earlier or take less time."
            : "in time.");
  }

  private String at(double timeMs) {
    return Moments.of(origin, timeMs);
  }
}
