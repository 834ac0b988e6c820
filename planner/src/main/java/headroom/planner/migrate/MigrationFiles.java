package headroom.planner.migrate;

import headroom.engine.input.Warnings;
import headroom.planner.run.Premises;
import headroom.planner.run.RunSpec;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.format.CsvWriter;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.html.Caveats;
import headroom.reports.html.RunReport;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes {@code migration.csv} and the report. */
public final class MigrationFiles {
  private static final String TABLE = "migration.csv";
  private static final int MOST_BARS = 15;
  private static final int MOST_LISTED = 50;

  private MigrationFiles() {}

  /** Returns the names of all files that the migration of a scenario writes. */
  public static List<String> names(RunSpec spec) {
    List<String> names =
        new ArrayList<>(
            List.of(
                MigratedScenario.SCENARIO,
                MigratedScenario.SCHEDULER,
                MigratedScenario.SITE,
                MigratedScenario.UNCHANGED,
                TABLE,
                Page.FILE));
    Optional.ofNullable(spec.resolve(new Warnings()).workload())
        .map(MigratedScenario::workloadName)
        .ifPresent(names::add);
    return names;
  }

  public static void write(RunSpec spec, Migration migration, Path folder, Warnings warnings) {
    List<Map<String, @Nullable Object>> rows = rows(migration);
    try (CsvWriter table =
        new CsvWriter(folder.resolve(TABLE), List.copyOf(rows.get(0).keySet()))) {
      for (Map<String, @Nullable Object> row : rows) {
        for (Object cell : row.values()) {
          if (cell instanceof Number number) {
            table.decimal(number.doubleValue());
          } else {
            table.text(Objects.toString(cell, ""));
          }
        }
        table.endRow();
      }
    }
    page(migration)
        .premises(Premises.of(spec, List.of(migration.fair()), List.of()))
        .write(folder, warnings);
  }

  /** Returns the figures of each queue, by the names that the table and JSON give them. */
  public static List<Map<String, @Nullable Object>> rows(Migration migration) {
    Map<String, Double> translated = rises(migration.translated());
    Map<String, Double> unseen = rises(migration.unseen());
    return migration.queues().stream()
        .map(
            queue ->
                Json.object(
                    "queue", queue.queue(),
                    "applications", queue.applications(),
                    "lost", queue.lost(),
                    "fair_mean_runtime_ms", queue.meanBeforeMs(),
                    "capacity_mean_runtime_ms", queue.meanAfterMs(),
                    "fair_p95_runtime_ms", queue.p95BeforeMs(),
                    "capacity_p95_runtime_ms", queue.p95AfterMs(),
                    "rise", queue.rise(),
                    "translated_rise", translated.get(queue.queue()),
                    "unseen_rise", unseen.get(queue.queue()),
                    "met", queue.isTolerated()))
        .toList();
  }

  private static Map<String, Double> rises(List<QueueChange> queues) {
    return queues.stream().collect(Collectors.toMap(QueueChange::queue, QueueChange::rise));
  }

  private static Page page(Migration migration) {
    Page page =
        new Page("From Fair to Capacity", RunReport.setting(migration.fair()))
            .findings(migration.findings());
    var table = new TextTable(Migration.COLUMNS.stream().map(Words::heading).toList());
    migration.rows().forEach(table::row);
    String note =
        "Over the applications that finish under both, by the queue that they had under Fair. Shorter is better.";
    page.section("Each queue")
        .table(table)
        .figure(
            "migration-mean",
            chart("Mean runtime", migration, QueueChange::meanBeforeMs, QueueChange::meanAfterMs),
            note)
        .figure(
            "migration-p95",
            chart("p95 runtime", migration, QueueChange::p95BeforeMs, QueueChange::p95AfterMs),
            "");
    if (!migration.tuned().isEmpty()) {
      var changes = new TextTable("Property", "Translated", "Written");
      migration
          .tuned()
          .forEach(
              tuned ->
                  changes.row(
                      tuned.name(),
                      Objects.requireNonNullElse(tuned.translated(), "unset"),
                      tuned.value()));
      page.section("What the search changed").table(changes);
    }
    page.section("What has no equivalent").bullets(migration.differencesInWords(MOST_LISTED));
    if (!migration.moved().isEmpty()) {
      page.section("Placed differently")
          .bullets(migration.moved().stream().limit(MOST_LISTED).map(MovedApp::inWords).toList());
    }
    Caveats.addTo(page, List.of(migration.fair(), migration.capacity()));
    return page;
  }

  private static BarChart chart(
      String name,
      Migration migration,
      ToDoubleFunction<QueueChange> before,
      ToDoubleFunction<QueueChange> after) {
    List<QueueChange> worst =
        migration.queues().stream().sorted(QueueChange.WORST_FIRST).limit(MOST_BARS).toList();
    Map<String, Double> translated =
        migration.translated().stream()
            .collect(Collectors.toMap(QueueChange::queue, after::applyAsDouble));
    BarChart chart =
        BarChart.grouped(
                name + " by queue, the worst first",
                worst.stream().map(QueueChange::queue).toList(),
                Axis.duration(name))
            .add("Fair", worst.stream().mapToDouble(before).toArray());
    if (!migration.tuned().isEmpty()) {
      chart.add(
          "Capacity, translated",
          worst.stream()
              .mapToDouble(queue -> translated.getOrDefault(queue.queue(), Double.NaN))
              .toArray());
    }
    return chart.add("Capacity, as written", worst.stream().mapToDouble(after).toArray());
  }
}
