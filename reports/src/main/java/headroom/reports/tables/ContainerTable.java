package headroom.reports.tables;

import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.spec.AppSpec;
import headroom.reports.format.CsvBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes {@code containers.csv}, in order of allocation. */
final class ContainerTable {
  private static final int BLOCK_ENTRIES = 1 << 14;
  private static final int CACHE_SLOTS = 1 << 12;
  private static final int SLOTS_PER_APP = 3;

  /**
   * The encoded cells before the node and after the times, which many containers have in common.
   */
  private record SharedCells(
      int appNumber, Request request, Outcome outcome, byte[] first, byte[] last) {}

  private final ResourceColumns resources;
  private final OrderedRows rows;

  // Encoding every cell anew for each row would add about 8% to the CPU time of a large run.
  private final @Nullable SharedCells[] cache = new SharedCells[CACHE_SLOTS];
  private byte[][] namesByNode = {};
  private final CsvBuffer scratch = new CsvBuffer();

  ContainerTable(OutputFiles files, ResourceColumns resources) {
    this.resources = resources;
    List<String> columns =
        OutputFiles.columns(
            "app stage node allocated_ms started_ms finished_ms memory_mb vcores outcome");
    resources.addNames(columns, ResourceColumns.FIRST_OTHER, "size");
    rows = files.openOrdered(ResultTable.CONTAINERS, columns, BLOCK_ENTRIES);
  }

  /**
   * Returns a task that adds the container's row. The values are copied now, so that the writer's
   * thread reads no object that the simulation is changing.
   */
  Runnable taskToAdd(Container container) {
    long number = container.number();
    int appNumber = container.app().number();
    AppSpec app = container.app().spec();
    Request request = container.request();
    int nodeNumber = container.node().number();
    String node = container.node().name();
    long allocatedMs = container.allocatedMs();
    long startedMs = container.startedMs();
    long finishedMs = container.finishedMs();
    Outcome outcome = container.outcome();
    return () -> {
      SharedCells shared = sharedCells(appNumber, app, request, outcome);
      rows.entry()
          .append(shared.first())
          .append(nodeCell(nodeNumber, node))
          .number(allocatedMs)
          .numberUnless(Container.NOT_YET, startedMs)
          .numberUnless(Container.NOT_YET, finishedMs)
          .append(shared.last());
      rows.add(number);
    };
  }

  void finish() {
    rows.finish();
  }

  @SuppressWarnings("ReferenceEquality") // Comparing by value would cost as much as encoding.
  private SharedCells sharedCells(int appNumber, AppSpec app, Request request, Outcome outcome) {
    int slot = Math.floorMod(appNumber * SLOTS_PER_APP + request.kind(), CACHE_SLOTS);
    SharedCells cells = cache[slot];
    if (cells == null
        || cells.appNumber() != appNumber
        || cells.request() != request
        || cells.outcome() != outcome) {
      byte[] first = scratch.text(app.id()).text(request.name()).take();
      resources.addMemoryAndVcores(scratch, request.size());
      scratch.text(outcome.label());
      resources.addCells(scratch, ResourceColumns.FIRST_OTHER, request.size());
      scratch.endRow();
      cells = new SharedCells(appNumber, request, outcome, first, scratch.take());
      cache[slot] = cells;
    }
    return cells;
  }

  private byte[] nodeCell(int number, String name) {
    if (number >= namesByNode.length) {
      namesByNode = Arrays.copyOf(namesByNode, 2 * number + 1);
    }
    if (namesByNode[number] == null) {
      namesByNode[number] = scratch.text(name).take();
    }
    return namesByNode[number];
  }
}
