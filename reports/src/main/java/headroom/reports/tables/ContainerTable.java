package headroom.reports.tables;

import headroom.engine.cluster.Container;
import headroom.reports.format.CsvBuffer;
import java.util.List;

/** Writes {@code containers.csv}. */
final class ContainerTable {
  private static final int PAGE_ENTRIES = 1 << 14;

  private final ResourceColumns resources;
  private final OrderedRows rows;

  ContainerTable(OutputFiles files, ResourceColumns resources) {
    this.resources = resources;
    List<String> columns =
        OutputFiles.columns(
            "app stage node allocated_ms started_ms finished_ms memory_mb vcores outcome");
    resources.addNames(columns, ResourceColumns.FIRST_OTHER, "size");
    rows = files.openOrdered(Table.CONTAINERS, columns, PAGE_ENTRIES);
  }

  void add(Container container) {
    CsvBuffer row = rows.entry();
    row.text(container.app().spec().id())
        .text(container.request().name())
        .text(container.node().name())
        .number(container.allocatedMs())
        .numberUnless(Container.NOT_YET, container.startedMs())
        .numberUnless(Container.NOT_YET, container.finishedMs());
    resources.addMemoryAndVcores(row, container.size());
    row.text(container.outcome().label());
    resources.addCells(row, ResourceColumns.FIRST_OTHER, container.size());
    row.endRow();
    rows.add(container.number());
  }

  void finish() {
    rows.finish();
  }
}
