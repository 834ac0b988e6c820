package headroom.traces.config.edit;

import headroom.traces.io.XmlSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.text.StringEscapeUtils;

/** The text of the Fair Scheduler's allocation file. */
final class AllocationText {
  private static final String ROOT = "root";
  private static final String USER = "user";
  private static final String QUEUE = "queue";

  private final EditedXml xml;

  AllocationText(EditedXml xml) {
    this.xml = xml;
  }

  /** Sets what a key names after {@code allocations.}, such as {@code root.etl.weight}. */
  void set(String path, String value) {
    int dot = path.lastIndexOf('.');
    String tag = path.substring(dot + 1);
    String owner = path.substring(0, Math.max(0, dot));
    XmlSpan parent =
        owner.isEmpty()
            ? xml.root()
            : owner.startsWith(USER + ".")
                ? child(xml::root, USER, owner.substring(USER.length() + 1)).get()
                : queue(owner).get();
    parent
        .lastChild(child -> child.name().equals(tag))
        .ifPresentOrElse(
            element -> xml.setText(element, value),
            () -> add(parent, EditedXml.element(tag, value)));
  }

  String text() {
    return xml.text();
  }

  /** A queue's own settings stand before its children. */
  private void add(XmlSpan parent, String element) {
    parent
        .lastChild(child -> !isQueue(child))
        .ifPresentOrElse(
            setting -> xml.addAfter(setting, List.of(element)),
            () -> xml.addTo(parent, List.of(element)));
  }

  /** Declares a queue if need be, and returns what finds it in the text as it then is. */
  private Supplier<XmlSpan> queue(String path) {
    List<String> names = new ArrayList<>(List.of(path.split("\\.", -1)));
    if (names.get(0).equals(ROOT)) {
      names.remove(0);
    }
    List<XmlSpan> top = xml.root().children().stream().filter(AllocationText::isQueue).toList();
    boolean hasRoot = top.stream().anyMatch(queue -> isNamed(queue, QUEUE, ROOT));
    if (names.isEmpty() && !hasRoot && !top.isEmpty()) {
      // Hadoop allows no queue beside the root.
      xml.wrap(top, "<queue name=\"root\">", "</queue>");
    }
    Supplier<XmlSpan> queue =
        hasRoot || names.isEmpty() ? child(xml::root, QUEUE, ROOT) : xml::root;
    for (String name : names) {
      queue = child(queue, QUEUE, name);
    }
    return queue;
  }

  private Supplier<XmlSpan> child(Supplier<XmlSpan> parent, String tag, String name) {
    Predicate<XmlSpan> wanted = child -> isNamed(child, tag, name);
    if (parent.get().lastChild(wanted).isEmpty()) {
      xml.addTo(
          parent.get(),
          List.of("<" + tag + " name=\"" + StringEscapeUtils.escapeXml10(name) + "\"/>"));
    }
    return () -> parent.get().lastChild(wanted).orElseThrow();
  }

  private static boolean isNamed(XmlSpan element, String tag, String name) {
    String own = element.attributes().getOrDefault("name", "").strip();
    return (tag.equals(QUEUE) ? isQueue(element) : element.name().equals(tag))
        && (own.equals(name) || (name.equals(ROOT) && own.equalsIgnoreCase(ROOT)));
  }

  private static boolean isQueue(XmlSpan element) {
    return element.name().equals(QUEUE) || element.name().equals("pool");
  }
}
