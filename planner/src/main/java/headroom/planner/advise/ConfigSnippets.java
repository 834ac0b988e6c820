package headroom.planner.advise;

import headroom.planner.search.ChangeScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.commons.text.StringEscapeUtils;

/** Spells a change as the lines to paste into the user's own files. */
public final class ConfigSnippets {
  private static final String ALLOCATIONS = "allocations.";
  private static final String USER = "user.";

  private ConfigSnippets() {}

  /** Returns the lines, under a comment that names each file. */
  public static String of(ProposedChange change) {
    Map<String, List<String>> linesByHeading = new TreeMap<>();
    change
        .values()
        .forEach(
            (key, value) ->
                linesByHeading
                    .computeIfAbsent(heading(key), file -> new ArrayList<>())
                    .add(spell(key, value)));
    StringJoiner text = new StringJoiner("\n");
    linesByHeading.forEach((heading, lines) -> text.add(heading).add(String.join("\n", lines)));
    return text.toString();
  }

  private static String heading(String key) {
    if (key.startsWith(ALLOCATIONS)) {
      return "<!-- fair-scheduler.xml: merge into <allocations> -->";
    }
    if (ChangeScope.of(key) == ChangeScope.APPLICATIONS) {
      return "# In the applications; to simulate it, in scenario.yaml under set:";
    }
    if (key.startsWith("autoscaling.")) {
      return "# In the policy's file, with times in seconds; to simulate it, in scenario.yaml under set:";
    }
    if (!key.startsWith("yarn.")) {
      return "# scenario.yaml, under set:";
    }
    return key.startsWith("yarn.scheduler.capacity.")
        ? "<!-- capacity-scheduler.xml -->"
        : "<!-- yarn-site.xml -->";
  }

  private static String spell(String key, String value) {
    if (key.startsWith(ALLOCATIONS)) {
      return allocation(key.substring(ALLOCATIONS.length()), value);
    }
    if (!key.startsWith("yarn.")) {
      return "  " + key + ": " + value;
    }
    return "<property>\n  %s\n  %s\n</property>"
        .formatted(element("name", key), element("value", value));
  }

  private static String allocation(String path, String value) {
    int dot = path.lastIndexOf('.');
    String xml = element(path.substring(dot + 1), value);
    if (path.startsWith(USER) && dot > USER.length()) {
      return nest("user", path.substring(USER.length(), dot), xml);
    }
    String[] queues = dot < 0 ? new String[0] : path.substring(0, dot).split("\\.", -1);
    for (int depth = queues.length - 1; depth >= 0; depth--) {
      xml = nest("queue", queues[depth], xml);
    }
    return xml;
  }

  private static String nest(String element, String name, String inner) {
    return "<"
        + element
        + " name=\""
        + StringEscapeUtils.escapeXml10(name)
        + "\">\n"
        + inner.indent(2)
        + "</"
        + element
        + ">";
  }

  private static String element(String name, String text) {
    return "<" + name + ">" + StringEscapeUtils.escapeXml10(text) + "</" + name + ">";
  }
}
