package headroom.reports.page;

import headroom.reports.chart.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table for a {@link Page}. Columns of figures are set to the right. */
public final class TextTable {
  private static final Pattern FIGURE =
      Pattern.compile("|[–+−-]?(\\d|never).{0,60}", Pattern.DOTALL);
  private static final Pattern LONG_WORD = Pattern.compile("\\S{33}");

  private record Line(Subject subject, int depth, List<String> cells) {}

  private final List<String> columns;
  private final List<Line> lines = new ArrayList<>();

  private int rowsAtFirst = 20;

  public TextTable(String... columns) {
    this(List.of(columns));
  }

  public TextTable(List<String> columns) {
    this.columns = List.copyOf(columns);
  }

  /** Sets how many rows show until the reader asks for all. */
  public TextTable foldedAt(int rows) {
    rowsAtFirst = rows;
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
    lines.add(new Line(subject, depth, List.copyOf(cells)));
    return this;
  }

  void render(Html html) {
    List<String> classes = IntStream.range(0, columns.size()).mapToObj(this::cssClass).toList();
    html.markup("<div class=\"table\"><table><thead><tr>");
    for (int column = 0; column < columns.size(); column++) {
      html.element(
          "th",
          classes.get(column) + (LONG_WORD.matcher(columns.get(column)).find() ? " long" : ""),
          columns.get(column));
    }
    html.markup("</tr></thead>").open("tbody", "data-show", Integer.toString(rowsAtFirst));
    html.first(lines).forEach(line -> render(html, line, classes));
    html.markup("</tbody></table></div>");
    html.noteOmitted(lines);
  }

  private static void render(Html html, Line line, List<String> classes) {
    html.open("tr", line.subject());
    for (int column = 0; column < classes.size(); column++) {
      String indent = column == 0 && line.depth() > 0 ? "--depth:" + line.depth() : "";
      html.open("td", "class", classes.get(column), "style", indent)
          .text(cell(line, column))
          .close("td");
    }
    html.markup("</tr>\n");
  }

  /** Words are broken only in a column that could not otherwise be kept narrow. */
  private String cssClass(int column) {
    List<String> cells = lines.stream().map(line -> cell(line, column)).toList();
    if (column > 0 && cells.stream().allMatch(FIGURE.asMatchPredicate())) {
      return "n";
    }
    return cells.stream().anyMatch(LONG_WORD.asPredicate()) ? "long" : "";
  }

  private static String cell(Line line, int column) {
    return column < line.cells().size() ? line.cells().get(column) : "";
  }
}
