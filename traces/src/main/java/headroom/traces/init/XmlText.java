package headroom.traces.init;

import com.ctc.wstx.stax.WstxOutputFactory;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.traces.io.Trees;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes settings as indented XML. */
public final class XmlText {
  private XmlText() {}

  /** Returns a Hadoop configuration. Each property's {@code <source>} says where it came from. */
  public static String ofProperties(List<Setting> properties) {
    List<SettingTree> elements = properties.stream().map(XmlText::property).toList();
    return of(Trees.branch("configuration", elements, properties.get(0).location()));
  }

  public static String of(SettingTree root) {
    StringWriter text = new StringWriter().append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    try {
      XMLStreamWriter xml = new WstxOutputFactory().createXMLStreamWriter(text);
      write(root, "\n", xml);
      xml.close();
    } catch (XMLStreamException e) {
      throw new InputException(
          Location.of(root.location().file()),
          "a name or value holds a character that XML cannot",
          "remove the control characters from the configuration");
    }
    return text.append('\n').toString();
  }

  private static SettingTree property(Setting property) {
    Location at = property.location();
    Location source = new Location(at.file().substring(at.file().lastIndexOf('/') + 1), at.line());
    return Trees.branch(
        "property",
        List.of(
            Trees.leaf("name", property.name(), at),
            Trees.leaf("value", property.value(), at),
            Trees.leaf("source", source.toString(), at)),
        at);
  }

  private static void write(SettingTree element, String newLine, XMLStreamWriter xml)
      throws XMLStreamException {
    xml.writeStartElement(element.name());
    for (Map.Entry<String, String> attribute : element.attributes().entrySet()) {
      xml.writeAttribute(attribute.getKey(), attribute.getValue());
    }
    if (!element.text().isEmpty()) {
      xml.writeCharacters(element.text());
    }
    for (SettingTree child : element.children()) {
      xml.writeCharacters(newLine + "  ");
      write(child, newLine + "  ", xml);
    }
    if (!element.children().isEmpty()) {
      xml.writeCharacters(newLine);
    }
    xml.writeEndElement();
  }
}
