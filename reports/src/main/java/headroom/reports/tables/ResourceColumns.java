package headroom.reports.tables;

import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Size;
import headroom.reports.format.CsvBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that a table has once for each resource type. */
public final class ResourceColumns {
  /** The position of the first type after memory and vcores. */
  static final int FIRST_OTHER = 2;

  private final ResourceTypes types;
  private final int count;
  private final int thousandthsPerUnit;

  ResourceColumns(ResourceTypes types) {
    this.types = types;
    count = types.count();
    thousandthsPerUnit = Size.MILLI / types.unitsPerWhole();
  }

  /** Returns a column's name: {@code used_mb}, {@code used_vcores}, {@code used_yarn.io/gpu}. */
  public static String name(String figure, String resource) {
    return figure + "_" + (resource.equals(ResourceTypes.MEMORY) ? "mb" : resource);
  }

  /** Adds the names of each figure's columns, for the types from {@code firstType} on. */
  void addNames(List<String> columns, int firstType, String... figures) {
    for (String figure : figures) {
      for (int type = firstType; type < count; type++) {
        columns.add(name(figure, types.names().get(type)));
      }
    }
  }

  /** Adds a cell for each type from {@code firstType} on; blank ones if there is no amount. */
  void addCells(CsvBuffer row, int firstType, @Nullable Resources amount) {
    for (int type = firstType; type < count; type++) {
      if (amount == null) {
        row.blank();
      } else {
        addCell(row, type, amount);
      }
    }
  }

  void addMemoryAndVcores(CsvBuffer row, Resources amount) {
    row.number(amount.memoryMb());
    addCell(row, Resources.VCORES, amount);
  }

  private void addCell(CsvBuffer row, int type, Resources amount) {
    if (type == Resources.MEMORY || thousandthsPerUnit == Size.MILLI) {
      row.number(amount.get(type));
    } else {
      row.thousandths(amount.get(type) * thousandthsPerUnit);
    }
  }
}
