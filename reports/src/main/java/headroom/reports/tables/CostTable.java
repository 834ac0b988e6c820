package headroom.reports.tables;

import headroom.engine.cost.Bill;
import headroom.engine.cost.CostItem;
import headroom.reports.format.CsvWriter;

/** Writes {@code costs.csv}. */
final class CostTable {
  private CostTable() {}

  static void write(OutputFiles files, Bill bill) {
    if (bill.items().isEmpty()) {
      return;
    }
    CsvWriter table =
        files.open(ResultTable.COSTS, OutputFiles.columns("purpose queue user group cost"));
    double sum = 0;
    double writtenSum = 0;

    for (CostItem item : bill.items()) {
      // The running sum is what is rounded, so that the rows add up to the bill.
      sum += item.cost();
      double roundedSum = Math.rint(1000 * sum) / 1000;
      table
          .text(item.purpose().label())
          .text(item.queue())
          .text(item.user())
          .text(item.group())
          .decimal(roundedSum - writtenSum)
          .endRow();
      writtenSum = roundedSum;
    }
  }
}
