package headroom.planner.run;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Spelling;
import headroom.engine.input.Units;
import headroom.reports.chart.Axis;
import headroom.reports.explain.Bottleneck;
import headroom.reports.explain.QueueNames;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A bound on a statistic: {@code [QUEUE:]STATISTIC<=VALUE}.
 *
 * @param queue empty for the whole cluster
 * @param bound milliseconds, a factor for a slowdown, or a cost or node hours
 */
public record Target(String text, String queue, String statistic, double bound) {
  private static final Location FLAG = Location.of("--target");
  private static final Pattern FORM = Pattern.compile("\\s*(?:(.+):)?\\s*(\\w+)\\s*<=(.+)");

  private static final List<String> STATISTICS =
      Stream.concat(GroupStatistics.STATISTICS.stream(), StatisticColumns.BILLED.stream()).toList();

  public static Target parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new InputException(
          FLAG,
          "'" + text + "' is not a target",
          "write [QUEUE:]STATISTIC<=VALUE in quotes, such as 'p95_wait<=5m' or"
              + " 'root.etl:mean_slowdown<=1.5'");
    }
    String statistic = parts.group(2).toLowerCase(Locale.ROOT);
    if (!STATISTICS.contains(statistic)) {
      throw new InputException(
          FLAG, "'" + statistic + "' is not a statistic", Spelling.suggest(statistic, STATISTICS));
    }
    if (statistic.equals(GroupFigures.NODE_HOURS) && parts.group(1) != null) {
      throw new InputException(
          FLAG, "a queue has no node hours", "leave out the queue, or bound its cost");
    }
    Setting value = new Setting(statistic, parts.group(3).strip(), FLAG);
    double bound =
        StatisticColumns.isFactor(statistic) || StatisticColumns.isBilled(statistic)
            ? value.asDouble()
            : (double) Units.parseMs(value);
    return new Target(
        text.strip(), Objects.requireNonNullElse(parts.group(1), "").strip(), statistic, bound);
  }

  /** Refuses a bound on a cost where no node has a price. */
  public void requirePrices(boolean hasPrices) {
    if (statistic.equals(GroupFigures.COST) && !hasPrices) {
      throw new InputException(
          FLAG,
          "'" + text + "' is about a cost, but no node has a price",
          "give each node group a 'price' for a node and an hour, or bound node_hours");
    }
  }

  /** Returns its statistic. Over no applications there is none, and that is an error. */
  public double value(Summary summary) {
    GroupStatistics group = group(summary);
    requirePrices(GroupFigures.cost(summary.cluster()) > 0);
    if (group.applications() > 0 && GroupFigures.counted(group, statistic) == 0) {
      throw new InputException(
          FLAG,
          "'"
              + text
              + "' is about no application: none"
              + (queue.isEmpty() ? "" : " in " + queue)
              + " has a deadline",
          "give applications a \"deadline_ms\", or bound their runtime, as in 'max_runtime<=2h'");
    }
    if (group.applications() == 0) {
      throw new InputException(
          FLAG,
          "'"
              + text
              + "' is about no application: none was submitted"
              + (queue.isEmpty() ? "" : " to " + queue),
          "name a queue that has work, or check the workload and 'until'");
    }
    return group.value(statistic);
  }

  /** Returns whether it bounds the cost or the node hours, and not how applications fare. */
  public boolean isBudget() {
    return StatisticColumns.isBilled(statistic);
  }

  /** Returns whether any application that it is about was submitted. */
  public boolean hasApplications(Summary summary) {
    return (queue.isEmpty() || summary.queues().containsKey(QueuePaths.asIn(summary, queue)))
        && GroupFigures.counted(group(summary), statistic) > 0;
  }

  /** Returns the statistics of the cluster or of the queue, which may go by a short name. */
  public GroupStatistics group(Summary summary) {
    return queue.isEmpty()
        ? summary.cluster()
        : Objects.requireNonNull(summary.queues().get(QueueNames.resolve(queue, summary, FLAG)));
  }

  /** Returns "mean runtime" or "p95 wait of root.etl". */
  public String name() {
    return statistic.replace('_', ' ') + (queue.isEmpty() ? "" : " of " + queue);
  }

  /** Returns what it asks for, without jargon: "95% of applications start within 5 min". */
  public String inWords() {
    if (isBudget()) {
      String subject = queue.isEmpty() ? "the nodes " : "the applications in " + queue + " ";
      return subject
          + (statistic.equals(GroupFigures.COST)
                  ? "cost at most %s"
                  : "run for at most %s hours in all")
              .formatted(format(bound));
    }
    String[] parts = statistic.split("_", 2);
    String who =
        switch (parts[0]) {
          case "mean" -> "on average, applications";
          case "max" -> "all applications";
          default -> parts[0].substring(1) + "% of applications";
        };
    String what =
        switch (parts[1]) {
          case "wait" -> " start within %s";
          case "unmet" -> " wait for containers for at most %s in all";
          case "late" ->
              bound == 0 ? " meet their deadlines" : " miss their deadlines by at most %s";
          case "runtime" -> " finish within %s";
          default -> " take at most %s as long as if nothing had to wait";
        };
    return who + (queue.isEmpty() ? "" : " in " + queue) + what.formatted(format(bound));
  }

  /** Returns an axis for its statistic. */
  public Axis axis() {
    String label = Words.heading(name());
    if (isBudget()) {
      return Axis.number(label);
    }
    return StatisticColumns.isFactor(statistic)
        ? Axis.number(label + " (×)")
        : Axis.duration(label);
  }

  /** Returns a value of its statistic for people to read. */
  public String format(double value) {
    return StatisticColumns.format(statistic, value);
  }

  /** Returns what held up the applications that it is about, the costliest first. */
  public List<Bottleneck> bottlenecks(RunResult run) {
    Predicate<String> covered = queues(run.summary());
    return Bottleneck.rank(
        run.limits().stream().filter(limit -> covered.test(limit.queue())).toList(), run.summary());
  }

  /** Returns whether it is about a queue, given by its path. */
  public Predicate<String> queues(Summary summary) {
    if (queue.isEmpty()) {
      return any -> true;
    }
    String path = path(summary);
    return other -> QueuePaths.isWithin(other, path);
  }

  /** Returns the full path of its queue; empty for the whole cluster. */
  String path(Summary summary) {
    return queue.isEmpty() ? "" : QueueNames.resolve(queue, summary, FLAG);
  }

  /** Returns a value as a multiple of the bound. Of a slowdown, only what is above 1 counts. */
  public double ratio(double value) {
    double least = StatisticColumns.isFactor(statistic) && bound > 1 ? 1 : 0;
    return value <= least ? 0 : (value - least) / (bound - least);
  }
}
