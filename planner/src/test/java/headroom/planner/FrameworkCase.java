package headroom.planner;

import headroom.engine.input.Warning;
import headroom.reports.stats.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A few applications of one framework. The first node heartbeats at whole seconds. */
final class FrameworkCase {
  /** A row of containers.csv; a time that has not come is -1. */
  record Row(
      String app,
      String stage,
      long allocatedMs,
      long startedMs,
      long finishedMs,
      long memoryMb,
      String outcome) {}

  String scheduler = "fifo";
  String nodes = "{name: a, memory: 11GiB, vcores: 64}";

  /** More keys of the scenario, each after a comma. */
  String more = "";

  final List<Row> rows = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  private final Path folder;
  private final String framework;
  private final List<String> lines = new ArrayList<>();

  FrameworkCase(Path folder, String framework) {
    this.folder = folder;
    this.framework = framework;
  }

  /** Returns a stage of 1 GiB containers, whose tasks take so many seconds. */
  static String stage(String name, String more, int... seconds) {
    List<Integer> ms = new ArrayList<>();
    for (int each : seconds) {
      ms.add(1000 * each);
    }
    String memory = more.contains("memory_mb") ? "" : "'memory_mb': 1024, ";
    return "{'name': '%s', %s%s 'durations_ms': %s}".formatted(name, memory, more, ms);
  }

  /** Adds an application, with more keys that each end in a comma. */
  FrameworkCase app(String id, String more, String... stages) {
    lines.add(
        ("{'id': '%s', 'submit_ms': 0, 'user': 'u', 'am': {'memory_mb': 1024}, 'framework': '%s',"
                + " %s 'stages': [%s]}")
            .formatted(id, framework, more, String.join(", ", stages))
            .replace('\'', '"'));
    return this;
  }

  /** Runs it with overrides, each written KEY=VALUE. */
  FrameworkCase run(String... overrides) throws IOException {
    Files.write(folder.resolve("workload.jsonl"), lines);
    Study study =
        Study.load(
            Files.writeString(
                folder.resolve("scenario.yaml"),
                "{scheduler: %s, workload: workload.jsonl, nodes: [%s] %s}"
                    .formatted(scheduler, nodes, more)));
    for (String override : overrides) {
      String[] sides = override.split("=", 2);
      study = study.set(sides[0], sides[1]);
    }
    Summary summary = study.tablesOnly().run(folder.resolve("out"));
    warnings.clear();
    summary.warnings().stream().map(Warning::message).forEach(warnings::add);
    rows.clear();
    Files.readAllLines(folder.resolve("out/containers.csv")).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .map(at -> new Row(at[0], at[1], ms(at[3]), ms(at[4]), ms(at[5]), ms(at[6]), at[8]))
        .forEach(rows::add);
    return this;
  }

  List<Row> rows(String stage) {
    return rows.stream().filter(row -> row.stage().equals(stage)).toList();
  }

  /** Returns "STARTED-FINISHED OUTCOME", in whole seconds, for each container of a stage. */
  List<String> history(String stage) {
    return rows(stage).stream()
        .map(row -> row.startedMs() / 1000 + "-" + row.finishedMs() / 1000 + " " + row.outcome())
        .toList();
  }

  private static long ms(String cell) {
    return cell.isEmpty() ? -1 : Long.parseLong(cell);
  }
}
