package headroom.reports.series;

import headroom.engine.waits.Cause;
import headroom.reports.chart.Subject;
import headroom.reports.format.Row;
import headroom.reports.stats.QueuePaths;
import headroom.reports.tables.ResourceColumns;
import headroom.reports.tables.RunFolder;
import headroom.reports.tables.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a run's time series, each table in one pass. Results come in the order asked for. */
public final class RunSeries {
  private static final int MOST_PARTITIONS = 24;

  /**
   * The content of {@code cluster.csv}.
   *
   * @param whole the sums over all partitions
   * @param partitions the first few, by name
   */
  public record ClusterTracks(Tracks whole, Map<String, Tracks> partitions, Tracks fairness) {}

  /** The content of {@code causes.csv}. */
  public record Waiting(CauseTracks whole, Map<String, CauseTracks> queues) {}

  private final RunFolder run;
  private final Timeline timeline;

  public RunSeries(RunFolder run) {
    this.run = run;
    timeline = new Timeline(run.summary().sampleMs(), run.summary().endMs());
  }

  public Timeline timeline() {
    return timeline;
  }

  public ClusterTracks cluster() {
    List<String> columns = new ArrayList<>(List.of("stranded_mb", "reserved_mb", "pending_mb"));
    for (String resource : run.summary().resources()) {
      columns.add(ResourceColumns.name("total", resource));
      columns.add(ResourceColumns.name("used", resource));
    }
    var cluster =
        new ClusterTracks(
            new Tracks(timeline, columns),
            new LinkedHashMap<>(),
            new Tracks(timeline, List.of("jain_queues", "jain_users")));
    run.forEachRow(
        Table.CLUSTER,
        row -> {
          String partition = row.text("partition");
          cluster.whole().add(row);
          if (partition.isEmpty()) {
            cluster.fairness().add(row);
          }
          if (cluster.partitions().size() < MOST_PARTITIONS
              || cluster.partitions().containsKey(partition)) {
            cluster
                .partitions()
                .computeIfAbsent(partition, unused -> new Tracks(timeline, columns))
                .add(row);
          }
        });
    return cluster;
  }

  /** Returns those columns for those of the queues that have rows. */
  public Map<String, Tracks> queues(List<String> queues, List<String> columns) {
    return read(Table.QUEUES, queues, row -> row.text("queue"), columns);
  }

  /** Returns for each of some parents the guarantees of the leaves below it, added up. */
  public Map<String, Track> guaranteesBelow(List<String> parents) {
    Map<String, Track> sums = new LinkedHashMap<>();
    parents.forEach(parent -> sums.put(parent, new Track(timeline, Track.Keep.HIGHEST)));
    Map<String, List<Track>> sumsByLeaf = new HashMap<>();
    for (String leaf : QueuePaths.leaves(run.summary()).keySet()) {
      sumsByLeaf.put(
          leaf,
          parents.stream()
              .filter(parent -> QueuePaths.isWithin(leaf, parent))
              .map(sums::get)
              .toList());
    }
    run.forEachRow(
        Table.QUEUES,
        row -> {
          for (Track sum : sumsByLeaf.getOrDefault(row.text("queue"), List.of())) {
            sum.add(row.whole("time_ms"), row.number("guarantee_mb"));
          }
        });
    return sums;
  }

  /** Returns the vcores that running containers asked for, summed over the queues. */
  public Track requestedVcores() {
    var requested = new Track(timeline, Track.Keep.HIGHEST);
    run.forEachRow(
        Table.QUEUES, row -> requested.add(row.whole("time_ms"), row.number("requested_vcores")));
    return requested;
  }

  /** Returns those columns for those of the users in queues that have rows. */
  public Map<Subject, Tracks> users(List<Subject> users, List<String> columns) {
    return read(
        Table.USERS, users, row -> new Subject(row.text("queue"), row.text("user")), columns);
  }

  public Waiting waiting(List<String> queues) {
    var waiting = new Waiting(new CauseTracks(timeline), new LinkedHashMap<>());
    queues.forEach(queue -> waiting.queues().put(queue, new CauseTracks(timeline)));
    run.forEachRow(
        Table.CAUSES,
        row -> {
          Cause cause = row.constant(Cause.class, "cause");
          CauseTracks queue = waiting.queues().get(row.text("queue"));
          waiting.whole().add(row.whole("time_ms"), cause, row.number("unmet_ms"));
          if (queue != null) {
            queue.add(row.whole("time_ms"), cause, row.number("unmet_ms"));
          }
        });
    waiting.queues().values().removeIf(queue -> queue.waiting().isEmpty());
    return waiting;
  }

  /** Returns the offers {@code made}, {@code used} and {@code declined}, if any were made. */
  public Optional<Tracks> offers() {
    if (!run.has(Table.OFFER_COUNTS)) {
      return Optional.empty();
    }
    var offers = new Tracks(timeline, List.of("made", "used", "declined"));
    run.forEachRow(Table.OFFER_COUNTS, offers::add);
    return Optional.of(offers);
  }

  private <K> Map<K, Tracks> read(
      Table table, List<K> keys, Function<Row, K> keyOf, List<String> columns) {
    Map<K, Tracks> tracks = new LinkedHashMap<>();
    keys.forEach(key -> tracks.put(key, new Tracks(timeline, columns)));
    run.forEachRow(
        table,
        row -> {
          Tracks wanted = tracks.get(keyOf.apply(row));
          if (wanted != null) {
            wanted.add(row);
          }
        });
    tracks.values().removeIf(each -> Double.isNaN(each.get(columns.get(0)).peak()));
    return tracks;
  }
}
