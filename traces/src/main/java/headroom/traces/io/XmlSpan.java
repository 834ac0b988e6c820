package headroom.traces.io;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/**
 * An element and its place in a text, for changes that leave all else as it was written.
 *
 * @param text the element's own, trimmed
 * @param contentStart the offset after its start tag; equal to {@code end} in an empty-element tag
 * @param contentEnd the offset of its end tag
 */
public record XmlSpan(
    String name,
    Map<String, String> attributes,
    String text,
    List<XmlSpan> children,
    int start,
    int contentStart,
    int contentEnd,
    int end) {

  /** Returns the root of a document that {@link XmlDocument} has accepted. */
  public static XmlSpan root(String document, String file) {
    try {
      XMLInputFactory factory = XmlDocument.factory();
      // What an entity stands for has no place of its own in the text.
      factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
      var xml =
          (XMLStreamReader2)
              factory.createXMLStreamReader(
                  XmlDocument.withoutPreamble(new StringReader(document)));
      while (!xml.isStartElement()) {
        xml.next();
      }
      return read(xml);
    } catch (IOException e) {
      throw FileErrors.unreadable(file, e);
    } catch (XMLStreamException e) {
      throw SyntaxErrors.ofXml(e, file, 0);
    }
  }

  private static XmlSpan read(XMLStreamReader2 xml) throws XMLStreamException {
    String name = xml.getLocalName();
    int start = (int) xml.getLocationInfo().getStartingCharOffset();
    int contentStart = (int) xml.getLocationInfo().getEndingCharOffset();
    boolean empty = xml.isEmptyElement();
    Map<String, String> attributes = new TreeMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
    }
    StringBuilder text = new StringBuilder();
    List<XmlSpan> children = new ArrayList<>();
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        children.add(read(xml));
      } else if (xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA) {
        text.append(xml.getText());
      }
    }
    return new XmlSpan(
        name,
        attributes,
        text.toString().strip(),
        children,
        start,
        contentStart,
        empty ? contentStart : (int) xml.getLocationInfo().getStartingCharOffset(),
        empty ? contentStart : (int) xml.getLocationInfo().getEndingCharOffset());
  }

  /** Returns itself and all elements within it, in the order of the text. */
  public Stream<XmlSpan> andDescendants() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(XmlSpan::andDescendants));
  }

  /** Returns its last child that passes a test, since a later one overrides an earlier. */
  public Optional<XmlSpan> lastChild(Predicate<XmlSpan> test) {
    return children.stream().filter(test).reduce((earlier, later) -> later);
  }
}
