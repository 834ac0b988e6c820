package headroom.conformance.bench;

import headroom.conformance.Main;
import headroom.conformance.SideBySide;
import headroom.conformance.TableComparison;
import headroom.conformance.cases.BenchSize;
import headroom.conformance.cases.Families;
import headroom.conformance.cases.Family;
import headroom.conformance.process.Launcher;
import headroom.conformance.process.Markdown;
import headroom.engine.results.RunEnd;
import headroom.planner.Study;
import headroom.reports.stats.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whole process against whole process, from the JVM's start until the tables are on disk. */
final class Races {
  /** Hadoop is fastest with a large young generation and a collector that uses every core. */
  private static final List<String> REFEREE_OPTIONS =
      List.of("-XX:+UseParallelGC", "-Xms2g", "-Xmn1g");

  private static final String SMALL_HEAP = "-Xmx512m";
  private static final int NO_GOAL = 0;

  private final Workbench bench;
  private final String name;

  Races(Workbench bench, String name) {
    this.bench = bench;
    this.name = name;
  }

  void small() throws IOException, InterruptedException {
    race(Families.bench("bench-small", "capacity", bench.sized(BenchSize.SMALL)), NO_GOAL);
  }

  void large() throws IOException, InterruptedException {
    race(bench.large("capacity"), 40);
  }

  void fair() throws IOException, InterruptedException {
    race(bench.large("fair"), 20);
  }

  void preemption() throws IOException, InterruptedException {
    race(
        bench.large("capacity").withProperty("yarn.resourcemanager.scheduler.monitor.enable", true),
        20);
  }

  void backlog() throws IOException, InterruptedException {
    race(bench.backlog(1), NO_GOAL);
  }

  void fb2009() throws IOException, InterruptedException {
    SwimDay.fb2009(bench, name);
    report(name, referee(), headroom(bench.repeats, ""), NO_GOAL, TableComparison.TABLES);
  }

  void fb2010() throws IOException, InterruptedException {
    SwimDay.fb2010(bench, name);
    Optional<Launcher.Finished> hadoop = referee();
    report(
        name + ", `" + SMALL_HEAP + "`",
        hadoop,
        headroom(1, SMALL_HEAP),
        NO_GOAL,
        TableComparison.TABLES);
    List<String> others =
        TableComparison.TABLES.stream().filter(table -> !table.equals("containers.csv")).toList();
    report(
        name + ", `" + SMALL_HEAP + " --no-containers`",
        hadoop,
        headroom(bench.repeats, SMALL_HEAP, "--no-containers"),
        20,
        others);
  }

  private void race(Family family, int goal) throws IOException, InterruptedException {
    bench.write(name, family);
    report(name, referee(), headroom(bench.repeats, ""), goal, TableComparison.TABLES);
  }

  private Optional<Launcher.Finished> referee() throws IOException, InterruptedException {
    return bench.withoutReferee
        ? Optional.empty()
        : Optional.of(
            bench.launcher.java(
                bench.folder(name),
                REFEREE_OPTIONS,
                Main.class,
                "referee",
                "scenario.yaml",
                "--out",
                SideBySide.EXPECTED,
                "--skip-idle"));
  }

  private Launcher.Finished headroom(int repeats, String javaOptions, String... flags)
      throws IOException, InterruptedException {
    String[] args =
        Stream.concat(
                Stream.of("run", "scenario.yaml", "--out", SideBySide.ACTUAL, "--tables-only"),
                Stream.of(flags))
            .toArray(String[]::new);
    List<Launcher.Finished> runs = new ArrayList<>();
    for (int run = 0; run < repeats; run++) {
      runs.add(bench.launcher.headroom(bench.folder(name), javaOptions, args));
    }
    runs.sort(Comparator.comparingDouble(Launcher.Finished::seconds));
    return runs.get(repeats / 2);
  }

  private void report(
      String title,
      Optional<Launcher.Finished> hadoop,
      Launcher.Finished headroom,
      int goal,
      List<String> tables)
      throws IOException {
    Path actual = bench.folder(name).resolve(SideBySide.ACTUAL);
    Summary summary = Study.readSummary(actual);
    double containers = summary.cluster().value("containers");
    List<String> differences =
        hadoop.isEmpty()
            ? List.of()
            : TableComparison.differences(
                actual.resolveSibling(SideBySide.EXPECTED), actual, tables);
    Optional<Double> ratio = hadoop.map(run -> run.seconds() / headroom.seconds());
    Markdown.print(
        summary.ending() == RunEnd.Ending.COMPLETE ? title : title + " (stalls)",
        Rows.count(containers),
        hadoop.map(run -> Markdown.seconds(run.seconds())).orElse(Rows.BLANK),
        Markdown.seconds(headroom.seconds()),
        ratio.map(Rows::times).orElse(Rows.BLANK),
        ratio
            .filter(unused -> goal != NO_GOAL)
            .map(times -> Rows.goal(goal + "x", times >= goal))
            .orElse(Rows.BLANK),
        Rows.count(containers / headroom.seconds()),
        hadoop.map(Rows::heap).orElse(Rows.BLANK),
        Rows.heap(headroom),
        hadoop.isEmpty() ? Rows.BLANK : differences.isEmpty() ? "identical" : "**differ**");
    if (!differences.isEmpty()) {
      throw new IOException(String.join("\n", differences));
    }
  }
}
