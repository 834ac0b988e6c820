package headroom.reports.page;

import headroom.reports.chart.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table for a {@link Page}. Columns of numbers are aligned to the right. */
public final class TextTable {
  private static final Pattern NUMBER =
      Pattern.compile("|[–+−-]?(\\d|never).{0,60}", Pattern.DOTALL);
  private static final Pattern LONG_WORD = Pattern.compile("\\S{33}");

  private record TextRow(Subject subject, int depth, String link, List<String> cells) {
    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  private final List<String> columns;
  private final List<TextRow> rows = new ArrayList<>();

  private int rowsAtFirst = 20;

  public TextTable(String... columns) {
    this(List.of(columns));
  }

  public TextTable(List<String> columns) {
    this.columns = List.copyOf(columns);
  }

  /** Sets how many rows show until the reader asks for all. */
  public TextTable foldedAt(int count) {
    rowsAtFirst = count;
    return this;
  }

  public TextTable row(String... cells) {
    return row(List.of(cells));
  }

  public TextTable row(List<String> cells) {
    return row(Subject.ANY, 0, cells);
  }

  /** Adds a row that the filter applies to, with its first cell indented by {@code depth}. */
  public TextTable row(Subject subject, int depth, List<String> cells) {
    rows.add(new TextRow(subject, depth, "", List.copyOf(cells)));
    return this;
  }

  /** Adds a row whose first cell leads to a {@link Page#heading(String, String) heading}. */
  public TextTable linkedRow(String anchor, String... cells) {
    rows.add(new TextRow(Subject.ANY, 0, "#" + anchor, List.of(cells)));
    return this;
  }

  void render(Html html) {
    // A column that is blank throughout would only push the others off a narrow page.
    int[] shown =
        IntStream.range(0, columns.size())
            .filter(
                column ->
                    rows.isEmpty() || rows.stream().anyMatch(row -> !row.cell(column).isEmpty()))
            .toArray();
    List<String> classes = IntStream.range(0, columns.size()).mapToObj(this::cssClass).toList();
    Html table = html.add("div", "table").add("table");
    Html header = table.add("thead").add("tr");
    for (int column : shown) {
      String name = columns.get(column);
      header
          .add("th", classes.get(column) + (LONG_WORD.matcher(name).find() ? " long" : ""))
          .text(name);
    }
    Html body = table.add("tbody").foldedAt(rowsAtFirst);
    for (TextRow row : html.first(rows)) {
      Html cells = body.add("tr").about(row.subject());
      for (int column : shown) {
        String indent = column == 0 && row.depth() > 0 ? "--depth:" + row.depth() : "";
        Html cell = cells.add("td", classes.get(column)).attr("style", indent);
        (column == 0 && !row.link().isEmpty() ? cell.add("a").attr("href", row.link()) : cell)
            .text(row.cell(column));
      }
    }
    html.noteOmitted(rows);
  }

  /** Returns "n" for a column of numbers, and "long" for one whose words may have to be broken. */
  private String cssClass(int column) {
    List<String> cells = rows.stream().map(row -> row.cell(column)).toList();
    if (column > 0 && cells.stream().allMatch(NUMBER.asMatchPredicate())) {
      return "n";
    }
    return cells.stream().anyMatch(LONG_WORD.asPredicate()) ? "long" : "";
  }
}
