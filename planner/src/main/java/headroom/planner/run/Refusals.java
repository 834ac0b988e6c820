package headroom.planner.run;

import headroom.engine.results.PipelineStep;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Why applications were rejected or failed, and what to do about it. No wait covers them. */
public final class Refusals {
  private static final int MOST_QUEUES = 5;

  /** By words of the diagnostics. The first that they hold applies. */
  private static final List<Map.Entry<String, String>> REMEDIES =
      List.of(
          Map.entry(
              "there is no queue|ambiguous|not a (valid|leaf) queue|parent queue|names no queue",
              "submit it to the full path of a leaf queue, by a mapping rule or with 'headroom import --map-queue', or add the queue to the configuration"),
          Map.entry(
              "maximum-applications",
              "raise maximum-applications, for the cluster or for that queue"),
          Map.entry(
              "maximum allocation",
              "raise the maximum allocation, on nodes that are large enough, or ask for smaller containers"),
          Map.entry(
              "label",
              "give nodes that label and the queue access to it, or import with --drop-labels"),
          Map.entry(
              "access list|acl_|groups of the user",
              "add the user to the queue's ACL, or give the user's groups in hadoop.user.group.static.mapping.overrides"),
          Map.entry("is stopped", "set the queue's state to RUNNING"),
          Map.entry("rule", "add a placement rule that accepts it"),
          Map.entry("reservation", "submit it between the start and the end of its reservation"),
          Map.entry("attempt|lost", "raise yarn.resourcemanager.am.max-attempts"));

  private Refusals() {}

  /** Returns the reason and the remedy for the first such application in each of a few queues. */
  public static List<String> firstByQueue(List<AppOutcome> apps, Summary run) {
    Set<String> queues = new HashSet<>();
    return apps.stream()
        .filter(app -> !PipelineStep.isReasonNotToRun(app.diagnostics()))
        .filter(app -> app.isRefused() && queues.add(app.queue()))
        .limit(MOST_QUEUES)
        .map(
            app ->
                "The first in %s was %s: %s. Remedy: %s."
                    .formatted(
                        QueuePaths.asIn(run, app.queue()),
                        app.id(),
                        app.diagnostics(),
                        remedy(app.diagnostics())))
        .toList();
  }

  private static String remedy(String diagnostics) {
    String withoutNames = diagnostics.replaceAll("(?<= )'[^']*'|root\\.\\S+", "");
    return REMEDIES.stream()
        .filter(remedy -> Pattern.compile(remedy.getKey()).matcher(withoutNames).find())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("lift the limit that this names, or change the request");
  }
}
