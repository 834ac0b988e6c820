package headroom.traces.config.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import org.apache.commons.lang3.StringUtils;

/** Lines of {@code KEY=VALUE}, as Ambari shows them. */
final class LinePropertyText implements PropertyText {
  private final List<String> lines;
  private final String newLine;

  LinePropertyText(String text) {
    newLine = text.contains("\r\n") ? "\r\n" : "\n";
    lines = new ArrayList<>(text.lines().toList());
  }

  @Override
  public List<String> names() {
    return lines.stream().map(LinePropertyText::nameOf).filter(name -> !name.isEmpty()).toList();
  }

  @Override
  public void set(String name, String value) {
    List<String> byLine = lines.stream().map(LinePropertyText::nameOf).toList();
    if (byLine.contains(name)) {
      lines.replaceAll(
          line ->
              nameOf(line).equals(name)
                  ? line.replaceFirst("( = |=).*", "$1" + Matcher.quoteReplacement(value))
                  : line);
    } else {
      lines.add(PropertyText.neighbour(byLine, name) + 1, name + "=" + value);
    }
  }

  @Override
  public String text() {
    return String.join(newLine, lines) + newLine;
  }

  private static String nameOf(String line) {
    return line.strip().startsWith("#") ? "" : StringUtils.substringBefore(line, '=').strip();
  }
}
