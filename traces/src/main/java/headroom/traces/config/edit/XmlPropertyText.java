package headroom.traces.config.edit;

import headroom.traces.io.XmlSpan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A {@code <configuration>}. */
final class XmlPropertyText implements PropertyText {
  private static final String VALUE = "value";

  private final EditedXml xml;

  XmlPropertyText(EditedXml xml) {
    this.xml = xml;
  }

  /** Returns a new file with these properties. */
  static String of(Map<String, String> values) {
    return values.entrySet().stream()
        .flatMap(property -> lines(property.getKey(), property.getValue()).stream())
        .map(line -> "  " + line + "\n")
        .collect(
            Collectors.joining(
                "",
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<configuration>\n",
                "</configuration>\n"));
  }

  @Override
  public List<String> names() {
    return properties().stream().map(XmlPropertyText::nameOf).toList();
  }

  @Override
  public void set(String name, String value) {
    List<String> names = names();
    if (!names.contains(name)) {
      add(name, value);
    }
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).equals(name)) {
        setValue(properties().get(i), value);
      }
    }
  }

  @Override
  public String text() {
    return xml.text();
  }

  private void setValue(XmlSpan property, String value) {
    Optional<XmlSpan> element = property.lastChild(child -> child.name().equals(VALUE));
    if (element.isPresent()) {
      xml.setText(element.get(), value);
    } else if (property.attributes().containsKey(VALUE)) {
      xml.setAttribute(property, VALUE, value);
    } else {
      xml.addTo(property, List.of(EditedXml.element(VALUE, value)));
    }
  }

  /** It goes beside its like, but never into the fallback of an include, which may not be read. */
  private void add(String name, String value) {
    List<XmlSpan> top = xml.root().children().stream().filter(XmlPropertyText::isProperty).toList();
    int position = PropertyText.neighbour(top.stream().map(XmlPropertyText::nameOf).toList(), name);
    List<String> lines = lines(name, value);
    if (position < 0) {
      xml.addTo(xml.root(), lines);
    } else {
      XmlSpan neighbour = top.get(position);
      xml.addAfter(
          neighbour,
          xml.spansLines(neighbour)
              ? lines
              : List.of(lines.stream().map(String::strip).collect(Collectors.joining())));
    }
  }

  private List<XmlSpan> properties() {
    return xml.root().andDescendants().filter(XmlPropertyText::isProperty).toList();
  }

  private static boolean isProperty(XmlSpan element) {
    return element.name().equals("property");
  }

  private static String nameOf(XmlSpan property) {
    return property
        .lastChild(child -> child.name().equals("name"))
        .map(XmlSpan::text)
        .orElse(property.attributes().getOrDefault("name", "").strip());
  }

  private static List<String> lines(String name, String value) {
    return List.of(
        "<property>",
        "  " + EditedXml.element("name", name),
        "  " + EditedXml.element(VALUE, value),
        "</property>");
  }
}
