package headroom.models.fidelity;

import java.util.Comparator;
import java.util.stream.Collectors;

/** Writes the part of {@code docs/fidelity.md} that comes from the table. */
final class FidelityPage {
  private FidelityPage() {}

  static String markdown() {
    var page = new StringBuilder("## Properties\n\n| mark | meaning |\n|---|---|\n");
    for (Level level : Level.values()) {
      page.append("| " + level.label + " | " + level.meaning + " |\n");
    }
    for (Section section : PropertyTable.SECTIONS) {
      page.append(
          "\n### "
              + section.title
              + "\n\nEach key follows `"
              + section.prefix
              + "`\n\n| keys | mark | notes |\n|---|---|---|\n");
      section.rows.stream()
          .sorted(Comparator.comparing(Row::level))
          .forEach(row -> page.append(line(row)));
    }
    return page.toString();
  }

  private static String line(Row row) {
    String keys =
        row.keys().stream().map(key -> "`" + key + "`").collect(Collectors.joining("<br>"));
    return "| " + keys + " | " + row.level().label + " | " + row.reason() + " |\n";
  }
}
