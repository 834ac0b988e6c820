package headroom.reports.tables;

import headroom.engine.results.AppResult;
import headroom.engine.spec.ImportMark;
import headroom.engine.waits.WaitHistory;
import headroom.engine.waits.WaitHistory.WaitSpan;
import headroom.reports.format.CsvWriter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes {@code wait_spans.csv}: when the worst-served applications waited, and for what. */
final class WaitSpanTable {

  private static final int MOST_APPS = 10;

  private record RankedApp(long lostMs, int number, String id) {}

  private final TreeMap<RankedApp, WaitHistory> worstFirst =
      new TreeMap<>(
          Comparator.<RankedApp>comparingLong(app -> -app.lostMs())
              .thenComparingInt(RankedApp::number));

  /** Ranks as the report's table of the worst served does. */
  void add(AppResult app, WaitHistory history) {
    if (!app.marks().contains(ImportMark.WARM_UP)) {
      long lostMs = app.unmetMs() + Math.round(app.usage().contentionMs());
      worstFirst.put(new RankedApp(lostMs, app.number(), app.id()), history);
      if (worstFirst.size() > MOST_APPS) {
        worstFirst.pollLastEntry();
      }
    }
  }

  /** Returns a task that writes the table. The histories are read now, on this thread. */
  Runnable taskToWrite(OutputFiles files) {
    Map<RankedApp, List<WaitSpan>> spans = new LinkedHashMap<>();
    worstFirst.forEach((app, history) -> spans.put(app, history.spans()));
    return () -> {
      CsvWriter table =
          files.open(ResultTable.WAIT_SPANS, OutputFiles.columns("app cause from_ms until_ms"));
      spans.forEach(
          (app, own) ->
              own.forEach(
                  span ->
                      table
                          .text(app.id())
                          .text(span.cause().label())
                          .number(span.fromMs())
                          .number(span.untilMs())
                          .endRow()));
    };
  }
}
