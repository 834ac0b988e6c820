package headroom.conformance;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import headroom.conformance.cases.TuningCases;
import headroom.conformance.referee.Referee;
import headroom.engine.cluster.AppState;
import headroom.planner.advise.AdvisedFiles;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.StatisticColumns;
import headroom.planner.run.Target;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;

/**
 * A scenario, and targets that a hidden configuration of it meets.
 *
 * @param targets one for each queue
 */
record TuningProblem(Path scenario, List<Target> targets) {
  private static final int DRAWN = 24;

  private static final double ALLOWANCE = 1.05;
  private static final List<String> STATISTICS =
      List.of("p95_slowdown", "mean_runtime", "mean_slowdown", "p95_runtime");

  /**
   * Of some configurations that are drawn, the better half by mean slowdown are good. The hidden
   * one is that of them which the scenario as given falls furthest behind.
   */
  static TuningProblem write(long seed, Path folder) throws IOException {
    List<Summary> drawn = new ArrayList<>();
    for (int configuration = 1; configuration <= DRAWN; configuration++) {
      drawn.add(
          Runner.summary(
              RunSpec.load(TuningCases.write(seed, configuration, folder.resolve("drawn")))));
    }
    PathUtils.deleteDirectory(folder.resolve("drawn"));
    Path scenario = TuningCases.write(seed, 0, folder);
    Summary given = Runner.summary(RunSpec.load(scenario));
    List<Target> targets =
        drawn.stream()
            .sorted(Comparator.comparingDouble(run -> run.cluster().value("mean_slowdown")))
            .limit(DRAWN / 2)
            .map(good -> targetsFrom(good, seed))
            .max(
                Comparator.comparingDouble(
                    all ->
                        all.stream()
                            .mapToDouble(
                                target -> Math.max(1, target.value(given) / target.bound()))
                            .sum()))
            .orElseThrow();
    Files.write(folder.resolve("targets.txt"), targets.stream().map(Target::text).toList());
    return new TuningProblem(scenario, targets);
  }

  private static List<Target> targetsFrom(Summary hidden, long seed) {
    var random = new SplittableRandom(seed);
    List<Target> targets = new ArrayList<>();
    QueuePaths.leaves(hidden)
        .forEach(
            (queue, figures) -> {
              String statistic = STATISTICS.get(random.nextInt(STATISTICS.size()));
              String format =
                  StatisticColumns.isFactor(statistic) ? "%s:%s<=%.2f" : "%s:%s<=%.0fms";
              if (figures.applications() > 0) {
                targets.add(
                    Target.parse(
                        String.format(
                            Locale.ROOT,
                            format,
                            queue,
                            statistic,
                            ALLOWANCE * figures.value(statistic))));
              }
            });
    return targets;
  }

  /** Returns how many targets are met when Hadoop runs the files that hold some values. */
  long metOnHadoop(Map<String, String> values) throws IOException {
    Path folder = scenario.resolveSibling("");
    adopt(scenario, values);
    Referee.run(scenario, folder.resolve(SideBySide.EXPECTED), Referee.Heartbeats.SKIP_IDLE);
    // The work's runtime on an empty cluster, which a slowdown is measured by, is no scheduler's
    // doing.
    Map<String, Long> idealMs =
        Runner.inMemory(RunSpec.load(scenario)).apps().stream()
            .collect(Collectors.toMap(AppOutcome::id, AppOutcome::idealRuntimeMs));
    List<AppOutcome> apps = new ArrayList<>();
    try (MappingIterator<Map<String, String>> rows =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .readValues(folder.resolve(SideBySide.EXPECTED).resolve("apps.csv").toFile())) {
      for (Map<String, String> row : rows.readAll()) {
        UnaryOperator<String> cell = column -> Objects.requireNonNull(row.get(column));
        if (!cell.apply("state").equals("finished")) {
          return 0;
        }
        double runtimeMs =
            Double.parseDouble(cell.apply("finish_ms"))
                - Double.parseDouble(cell.apply("submit_ms"));
        apps.add(
            new AppOutcome(
                cell.apply("app"),
                cell.apply("queue"),
                "",
                AppState.FINISHED,
                0,
                0,
                runtimeMs,
                Objects.requireNonNull(idealMs.get(cell.apply("app"))),
                "",
                Double.NaN,
                0));
      }
    }
    return targets.stream()
        .filter(
            target ->
                PairedApps.value(
                        target.statistic(),
                        apps.stream().filter(app -> app.queue().equals(target.queue())).toList())
                    <= target.bound())
        .count();
  }

  /** Puts the files that {@code advise} writes for some values in place of a scenario's own. */
  static void adopt(Path scenario, Map<String, String> values) throws IOException {
    Path folder = scenario.resolveSibling("");
    var files = new AdvisedFiles(RunSpec.load(scenario), values);
    files.write(folder);
    for (String name : files.names()) {
      Path own = folder.resolve(Path.of(name).getFileName());
      if (Files.exists(own)) {
        Files.copy(folder.resolve(name), own, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
