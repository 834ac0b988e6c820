package headroom.traces.init;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.spec.NodeGroup;
import headroom.traces.importers.ImportReport;
import headroom.traces.io.Amounts;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a scenario, with comments that say what to change. */
final class ScenarioText {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null|true|false|yes|no|on|off)$)[A-Za-z][\\w./-]*");
  private static final List<String> SAMPLES = List.of("10s", "1m", "10m", "1h");
  private static final long MOST_SAMPLES = 10_000;

  private static final String TEMPLATE =
      """
      # Written by 'headroom init'. Paths start at this file's folder.
      #   headroom limits scenario.yaml                  what the configuration allows each queue
      #   headroom backtest scenario.yaml --out check    how close the simulation is to the record
      #   headroom run scenario.yaml --out out           tables, charts and a report
      format_version: 1

      # capacity, fair, fifo or mesos.
      scheduler: %s
      # The cluster's release, as 'hadoop version' prints it. Without one, the rules are those of 3.5.
      %s

      # The cluster's scheduling properties, and nothing else from its files. Later files win.
      config: [%s]

      # To try a change without editing those files:
      # set:
      #   yarn.scheduler.minimum-allocation-mb: 512

      # The nodes that were running, those of one kind together. A group may have 'join' and 'leave'.
      # Add each group's real cores, as in 'cores: 16'. Tasks share them, and YARN does not report
      # them. Without that they are taken to be as many as its vcores, which flatters a forecast.
      nodes:
      %s%s
      %sworkload: %s

      # The spacing of the time series.
      sample: %s

      # Stop here even if work remains.
      # until: 24h
      """;

  private static final String LABELS =
      """

      # Labels are exclusive unless listed here. 'yarn cluster --list-node-labels' tells which are.
      # non_exclusive_labels: [%s]
      """;

  private ScenarioText() {}

  static String of(
      String scheduler,
      Optional<Setting> release,
      Collection<String> config,
      List<NodeGroup> nodes,
      @Nullable ImportReport history) {
    return TEMPLATE.formatted(
        scheduler,
        release.map(Setting::value).map("hadoop: "::concat).orElse("# hadoop: 3.3.6"),
        String.join(", ", config),
        nodes.stream().map(ScenarioText::line).collect(Collectors.joining()),
        labels(nodes),
        history == null
            ? "# Make one with 'headroom import' or 'headroom generate'.\n# "
            : "# Applications: %s, submitted over %s.\n"
                .formatted(history.applications(), Units.formatMs(history.spanMs())),
        Initializer.WORKLOAD,
        sample(history == null ? 0 : history.spanMs()));
  }

  private static String line(NodeGroup group) {
    long mb = group.size().memoryMb();
    StringJoiner others = new StringJoiner(", ", ", resources: {", "}").setEmptyValue("");
    group
        .size()
        .milliOthers()
        .forEach(
            (name, amount) -> others.add(scalar(name) + ": " + Amounts.formatThousandths(amount)));
    return "  - {name: %s, count: %s, memory: %s, vcores: %s%s%s%s}\n"
        .formatted(
            scalar(group.name()),
            group.count(),
            mb % 1024 == 0 ? mb / 1024 + "GiB" : mb + "MiB",
            Amounts.formatThousandths(group.size().milliVcores()),
            group.givenMilliCores() == null
                ? ""
                : ", cores: " + Amounts.formatThousandths(group.milliCores()),
            others,
            group.label().isEmpty() ? "" : ", label: " + scalar(group.label()));
  }

  private static String labels(List<NodeGroup> nodes) {
    String labels =
        nodes.stream()
            .map(NodeGroup::label)
            .filter(label -> !label.isEmpty())
            .distinct()
            .map(ScenarioText::scalar)
            .collect(Collectors.joining(", "));
    return labels.isEmpty() ? "" : LABELS.formatted(labels);
  }

  /** Returns the finest spacing that does not give too many samples. */
  private static String sample(long spanMs) {
    for (String sample : SAMPLES) {
      if (spanMs / Units.parseMs(new Setting("sample", sample, Location.of(""))) <= MOST_SAMPLES) {
        return sample;
      }
    }
    return "1d";
  }

  private static String scalar(String text) {
    return PLAIN.matcher(text).matches()
        ? text
        : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
