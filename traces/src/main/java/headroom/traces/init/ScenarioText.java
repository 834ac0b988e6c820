package headroom.traces.init;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Size;
import headroom.traces.importers.ImportReport;
import headroom.traces.io.Amounts;
import java.util.Collection;
import java.util.List;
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

      # The cluster's scheduling properties, and nothing else from its files. Later files win.
      config: [%s]

      # To try a change without editing those files:
      # set:
      #   yarn.scheduler.minimum-allocation-mb: 512

      # The nodes that were running, those of one kind together. A group may have 'join' and 'leave'.
      nodes:
      %s%s
      %s

      # The spacing of the time series.
      sample: %s

      # Stop here even if work remains.
      # until: 24h
      """;

  private ScenarioText() {}

  static String of(
      String scheduler,
      Collection<String> config,
      List<NodeGroup> nodes,
      @Nullable ImportReport history) {
    return TEMPLATE.formatted(
        scheduler,
        String.join(", ", config),
        nodes.stream().map(ScenarioText::line).collect(Collectors.joining()),
        labels(nodes),
        history == null
            ? "# Make one with 'headroom import' or 'headroom generate'.\n# workload: "
                + Initializer.WORKLOAD
            : "# Applications: "
                + history.applications()
                + ", submitted over "
                + Units.formatMs(history.spanMs())
                + ".\nworkload: "
                + Initializer.WORKLOAD,
        sample(history == null ? 0 : history.spanMs()));
  }

  private static String line(NodeGroup group) {
    Size size = group.size();
    StringJoiner fields =
        new StringJoiner(", ", "  - {", "}\n")
            .add("name: " + scalar(group.name()))
            .add("count: " + group.count())
            .add(
                "memory: "
                    + (size.memoryMb() % 1024 == 0
                        ? size.memoryMb() / 1024 + "GiB"
                        : size.memoryMb() + "MiB"))
            .add("vcores: " + Amounts.formatThousandths(size.milliVcores()));
    if (!size.milliOthers().isEmpty()) {
      fields.add(
          size.milliOthers().entrySet().stream()
              .map(
                  other ->
                      scalar(other.getKey()) + ": " + Amounts.formatThousandths(other.getValue()))
              .collect(Collectors.joining(", ", "resources: {", "}")));
    }
    if (!group.label().isEmpty()) {
      fields.add("label: " + scalar(group.label()));
    }
    return fields.toString();
  }

  private static String labels(List<NodeGroup> nodes) {
    String labels =
        nodes.stream()
            .map(NodeGroup::label)
            .filter(label -> !label.isEmpty())
            .distinct()
            .map(ScenarioText::scalar)
            .collect(Collectors.joining(", "));
    return labels.isEmpty()
        ? ""
        : "\n"
            + "# Labels are exclusive unless listed here. 'yarn cluster --list-node-labels' tells"
            + " which are.\n"
            + "# non_exclusive_labels: ["
            + labels
            + "]\n";
  }

  private static String sample(long spanMs) {
    return SAMPLES.stream()
        .filter(
            sample ->
                spanMs / Units.parseMs(new Setting("sample", sample, Location.of("init")))
                    <= MOST_SAMPLES)
        .findFirst()
        .orElse("1d");
  }

  private static String scalar(String text) {
    return PLAIN.matcher(text).matches()
        ? text
        : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
