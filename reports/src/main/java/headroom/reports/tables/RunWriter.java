package headroom.reports.tables;

import static java.util.Objects.requireNonNull;

import headroom.engine.cluster.Container;
import headroom.engine.nodes.Node;
import headroom.engine.results.AppResult;
import headroom.engine.results.NodeEvent;
import headroom.engine.results.OfferCounts;
import headroom.engine.results.OfferResult;
import headroom.engine.results.QueueSample;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.results.RunStart;
import headroom.engine.results.Sample;
import headroom.engine.waits.BoundLimit;
import headroom.engine.waits.Cause;
import headroom.engine.waits.WaitHistory;
import headroom.reports.format.CsvWriter;
import headroom.reports.format.Json;
import headroom.reports.stats.RunSources;
import headroom.reports.stats.RunStatistics;
import headroom.reports.stats.Summary;
import headroom.reports.stats.SummaryJson;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's tables into a folder and sums up its statistics, both on a thread of their own. A
 * failure to write is thrown as an {@link UncheckedIOException} from a later call.
 */
public final class RunWriter implements ResultSink, AutoCloseable {
  /** An application's result takes about as much memory as this many rows of a sample. */
  private static final int ROWS_PER_APP = 4;

  private final Path folder;
  private final boolean withContainers;
  private final OutputFiles files;
  private final RunStatistics statistics = new RunStatistics();
  private final WaitSpanTable waitSpans = new WaitSpanTable();
  private final WriterThread thread = new WriterThread();
  private List<BoundLimit> limits = List.of();

  // The columns depend on the run's resource types, so these are opened when it starts.
  private @Nullable ContainerTable containers;
  private @Nullable AppTables apps;
  private @Nullable SampleTables samples;
  private @Nullable OfferTables offers;
  private @Nullable CsvWriter nodes;

  /** Creates the folder if need be. Without {@code containers}, that table is left out. */
  public RunWriter(Path folder, boolean containers) {
    this.folder = Uncheck.get(() -> Files.createDirectories(folder));
    withContainers = containers;
    files = new OutputFiles(folder);
  }

  @Override
  public void started(RunStart start) {
    var resources = new ResourceColumns(start.types());
    containers = withContainers ? new ContainerTable(files, resources) : null;
    apps = new AppTables(files);
    samples = new SampleTables(files, resources);
    offers = new OfferTables(files, resources);
    if (start.hasChangingNodes()) {
      nodes = files.open(ResultTable.NODES, OutputFiles.columns("time_ms node group change"));
    }
    statistics.started(start);
  }

  @Override
  public void container(Container container) {
    if (containers != null) {
      thread.add(1, containers.taskToAdd(container));
    }
  }

  @Override
  public void app(AppResult app) {
    thread.add(
        ROWS_PER_APP,
        () -> {
          statistics.app(app);
          requireNonNull(apps).add(app);
        });
  }

  @Override
  public void waitHistory(AppResult app, WaitHistory history) {
    waitSpans.add(app, history);
  }

  @Override
  public void sample(Sample sample) {
    int rows = 1 + sample.partitions().size();
    for (QueueSample queue : sample.queues()) {
      rows += 1 + queue.users().size();
    }
    thread.add(
        rows,
        () -> {
          statistics.sample(sample);
          requireNonNull(samples).add(sample, statistics.fairness());
        });
  }

  @Override
  public void node(NodeEvent event) {
    thread.add(
        1,
        () -> {
          statistics.node(event);
          if (nodes != null) {
            Node node = event.node();
            nodes
                .number(event.timeMs())
                .text(node.name())
                .text(node.group().name())
                .text(event.change().label())
                .endRow();
          }
        });
  }

  @Override
  public void causeTime(long timeMs, String queue, Cause cause, long unmetMs) {
    thread.add(1, () -> requireNonNull(samples).addCause(timeMs, queue, cause, unmetMs));
  }

  @Override
  public void offer(OfferResult offer) {
    thread.add(1, () -> requireNonNull(offers).add(offer));
  }

  @Override
  public void offerCounts(OfferCounts counts) {
    thread.add(1, () -> requireNonNull(offers).add(counts));
  }

  @Override
  public void ended(RunEnd end) {
    limits = end.limits();
    thread.add(1, () -> statistics.ended(end));
    thread.add(1, () -> CostTable.write(files, end.bill()));
    thread.add(1, waitSpans.taskToWrite(files));
    thread.add(1, requireNonNull(apps)::finish);
    if (containers != null) {
      thread.add(1, containers::finish);
    }
    thread.flush();
  }

  /** Completes the folder of a run that has ended. {@code summary.json} is written last. */
  public Summary finish(RunSources sources) {
    Json.write(folder.resolve(RunFolder.LIMITS), LimitsJson.of(limits));
    thread.await();
    files.close();
    Summary summary = statistics.summary(sources);
    Json.write(folder.resolve(RunFolder.SUMMARY), SummaryJson.of(summary));
    return summary;
  }

  /** Stops the thread and closes the files. Unless {@link #finish} came first, they are partial. */
  @Override
  public void close() {
    thread.close();
    files.close();
  }
}
