package headroom.reports.series;

import headroom.engine.resources.ResourceTypes;
import headroom.engine.waits.Cause;
import headroom.reports.chart.Subject;
import headroom.reports.format.ResultRow;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.tables.ResourceColumns;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;

/** Reads a run's time series, each table in one pass. Maps have the order of the keys asked for. */
public final class RunSeries {
  private static final int MOST_PARTITIONS = 24;

  /**
   * The content of {@code cluster.csv}.
   *
   * @param whole the sums over all partitions
   * @param partitions the first few, by name
   */
  public record ClusterSeries(
      SeriesByColumn whole, Map<String, SeriesByColumn> partitions, SeriesByColumn fairness) {}

  /** The content of {@code causes.csv}. */
  public record WaitingByQueue(WaitingSeries whole, Map<String, WaitingSeries> queues) {}

  private final RunFolder run;
  private final TimeBuckets buckets;

  public RunSeries(RunFolder run) {
    this.run = run;
    buckets = TimeBuckets.of(run.summary());
  }

  public TimeBuckets buckets() {
    return buckets;
  }

  public ClusterSeries cluster() {
    List<String> columns = new ArrayList<>(List.of("stranded_mb", "reserved_mb", "pending_mb"));
    for (String resource : run.summary().resources()) {
      columns.add(ResourceColumns.name("total", resource));
      columns.add(ResourceColumns.name("used", resource));
    }
    if (run.summary().hasContention()) {
      columns.addAll(List.of("total_cores", "demand_cores", "busy_cores"));
    }
    var whole = new SeriesByColumn(buckets, columns);
    Map<String, SeriesByColumn> partitions = new LinkedHashMap<>();
    var fairness = new SeriesByColumn(buckets, List.of("jain_queues", "jain_users"));
    run.forEachRow(
        ResultTable.CLUSTER,
        row -> {
          String partition = row.text("partition");
          whole.add(row);
          if (partition.isEmpty()) {
            fairness.add(row);
          }
          if (partitions.size() < MOST_PARTITIONS || partitions.containsKey(partition)) {
            partitions
                .computeIfAbsent(partition, unused -> new SeriesByColumn(buckets, columns))
                .add(row);
          }
        });
    return new ClusterSeries(whole, partitions, fairness);
  }

  /** Returns some columns of {@code queues.csv}, for those of the queues that have rows. */
  public Map<String, SeriesByColumn> queues(List<String> queues, List<String> columns) {
    return read(ResultTable.QUEUES, queues, row -> List.of(row.text("queue")), columns);
  }

  /**
   * Returns the same for leaves and parents alike. A parent has the sums of the leaves below it.
   */
  public Map<String, SeriesByColumn> subtrees(List<String> queues, List<String> columns) {
    Set<String> leaves = QueuePaths.leaves(run.summary()).keySet();
    Function<String, List<String>> selfAndParents =
        leaf ->
            queues.stream()
                .filter(queue -> QueuePaths.isWithin(leaf, queue) && leaves.contains(leaf))
                .toList();
    Map<String, List<String>> known = new HashMap<>();
    return read(
        ResultTable.QUEUES,
        queues,
        row -> known.computeIfAbsent(row.text("queue"), selfAndParents),
        columns);
  }

  /**
   * Returns the {@code nodes}, and how many nodes of their mean size the {@code used} and {@code
   * wanted} resources fill. What is wanted is cut off at a number of nodes.
   */
  public SeriesByColumn nodes(double mostWanted) {
    GroupStatistics cluster = run.summary().cluster();
    double peakNodes = Math.max(1, cluster.value("peak_nodes"));
    double nodeMb = Math.max(1, cluster.value("peak_total_mb") / peakNodes);
    double nodeVcores = Math.max(1, cluster.value("peak_total_vcores") / peakNodes);
    boolean booksVcores = run.summary().consideredResources().contains(ResourceTypes.VCORES);
    DoubleBinaryOperator inNodes =
        (mb, vcores) -> Math.max(mb / nodeMb, booksVcores ? vcores / nodeVcores : 0);
    var series = new SeriesByColumn(buckets, List.of("nodes", "used", "wanted"));
    run.forEachRow(
        ResultTable.CLUSTER,
        row -> {
          long timeMs = row.whole("time_ms");
          double usedMb = row.number("used_mb");
          double usedVcores = row.number("used_vcores");
          double wanted =
              inNodes.applyAsDouble(
                  usedMb + row.number("pending_mb"), usedVcores + row.number("pending_vcores"));
          series.get("nodes").add(timeMs, row.number("nodes"));
          series.get("used").add(timeMs, inNodes.applyAsDouble(usedMb, usedVcores));
          series.get("wanted").add(timeMs, Math.min(mostWanted, wanted));
        });
    return series;
  }

  /** Returns the vcores that running containers asked for, summed over the queues. */
  public TimeSeries requestedVcores() {
    var sums = new SeriesByColumn(buckets, List.of("requested_vcores"));
    run.forEachRow(ResultTable.QUEUES, sums::add);
    return sums.get("requested_vcores");
  }

  /** Returns some columns of {@code users.csv}, for those of the users in queues that have rows. */
  public Map<Subject, SeriesByColumn> users(List<Subject> users, List<String> columns) {
    return read(
        ResultTable.USERS,
        users,
        row -> List.of(new Subject(row.text("queue"), row.text("user"))),
        columns);
  }

  /** Returns the waiting in the whole cluster, and in those of the queues that had any. */
  public WaitingByQueue waiting(List<String> queues) {
    var waiting = new WaitingByQueue(new WaitingSeries(buckets), new LinkedHashMap<>());
    queues.forEach(queue -> waiting.queues().put(queue, new WaitingSeries(buckets)));
    var samples = new SampleIntervals(buckets.sampleMs());
    run.forEachRow(ResultTable.CLUSTER, row -> samples.add(row.whole("time_ms")));
    run.forEachRow(
        ResultTable.CAUSES,
        row -> {
          long endMs = row.whole("time_ms");
          Cause cause = row.constant(Cause.class, "cause");
          WaitingSeries queue = waiting.queues().get(row.text("queue"));
          waiting.whole().add(samples.before(endMs), endMs, cause, row.number("unmet_ms"));
          if (queue != null) {
            queue.add(samples.before(endMs), endMs, cause, row.number("unmet_ms"));
          }
        });
    waiting.queues().values().removeIf(queue -> queue.byCause().isEmpty());
    return waiting;
  }

  /** Returns the offers {@code made}, {@code used} and {@code declined}, if any were made. */
  public Optional<SeriesByColumn> offers() {
    if (!run.has(ResultTable.OFFER_COUNTS)) {
      return Optional.empty();
    }
    var offers = new SeriesByColumn(buckets, List.of("made", "used", "declined"));
    run.forEachRow(ResultTable.OFFER_COUNTS, offers::add);
    return Optional.of(offers);
  }

  /** Adds each row to the series of those of its keys that were asked for. */
  private <K> Map<K, SeriesByColumn> read(
      ResultTable table, List<K> keys, Function<ResultRow, List<K>> keysOf, List<String> columns) {
    Map<K, SeriesByColumn> byKey = new LinkedHashMap<>();
    keys.forEach(key -> byKey.put(key, new SeriesByColumn(buckets, columns)));
    run.forEachRow(
        table,
        row -> {
          for (K key : keysOf.apply(row)) {
            SeriesByColumn wanted = byKey.get(key);
            if (wanted != null) {
              wanted.add(row);
            }
          }
        });
    byKey.values().removeIf(each -> Double.isNaN(each.get(columns.get(0)).peak()));
    return byKey;
  }
}
