package headroom.traces.io;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import headroom.engine.input.Location;
import headroom.engine.input.SettingTree;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.SequenceReader;

/** Reads XML one element at a time. It never opens an external entity or DTD. */
public final class XmlDocument {
  private static final int HEAD_CHARS = 1024;
  private static final int MOST_ENTITIES = 10_000;
  private static final Set<Integer> TEXT_EVENTS =
      Set.of(XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE);

  /** The parser holds a tag whole, however long. Escapes make a value longer than it reads. */
  private static final int MOST_TOKEN_CHARS = 8 * InputLimits.TEXT_CHARS;

  private final LimitedReader tokenText;
  private final XMLStreamReader xml;
  private final String file;
  private final Predicate<String> keepsBlanks;
  private final Deque<Integer> openLines = new ArrayDeque<>();
  private final List<String> trailer = new ArrayList<>();
  private int elements;
  private long textChars;

  /**
   * Reads up to the root's start tag.
   *
   * @param keepsBlanks the names of the elements whose text is not to be trimmed
   */
  public XmlDocument(Reader text, String file, Predicate<String> keepsBlanks) {
    this.file = file;
    this.keepsBlanks = keepsBlanks;
    tokenText =
        new LimitedReader(text, new Location(file, 1), MOST_TOKEN_CHARS, "in one tag or comment");
    try {
      xml = factory().createXMLStreamReader(withoutPreamble(tokenText));
    } catch (IOException e) {
      throw FileErrors.unreadable(file, e);
    } catch (XMLStreamException e) {
      throw SyntaxErrors.ofXml(e, file, 0);
    }
    enterChild();
  }

  /** Blanks out a browser's banner, and the declaration, which pasting often moves off line 1. */
  static Reader withoutPreamble(Reader text) throws IOException {
    BufferedReader rest = new BufferedReader(text);
    String head = TextInput.peek(rest, HEAD_CHARS);
    int end = head.indexOf('<');
    if (head.startsWith("<?xml ", end)) {
      end = head.indexOf('>', end) + 1;
    }
    String preamble = head.substring(0, (int) rest.skip(Math.max(0, end)));
    return new SequenceReader(new StringReader(preamble.replaceAll("\\S", " ")), rest);
  }

  static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, MOST_ENTITIES);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, InputLimits.TEXT_CHARS);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, InputLimits.NESTING);
    factory.setXMLResolver((publicId, systemId, base, namespace) -> new StringReader(""));
    return factory;
  }

  /** Returns the name of the element just entered, without a prefix. */
  public String name() {
    String name = xml.getLocalName();
    return name.substring(name.indexOf(':') + 1);
  }

  /** Returns where the element just entered begins. */
  public Location location() {
    return new Location(file, xml.getLocation().getLineNumber());
  }

  /** Returns the processing instructions after the root, once that has been read. */
  public List<String> trailer() {
    return List.copyOf(trailer);
  }

  /** Enters the next child of the open element, or leaves that element and returns false. */
  private boolean enterChild() {
    int event = next();
    while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT) {
      event = next();
    }
    return event == XMLStreamConstants.START_ELEMENT;
  }

  /** Reads the root's children one at a time, so that only one is held. */
  public void forEachChild(Consumer<SettingTree> action) {
    while (enterChild()) {
      action.accept(readElement());
    }
  }

  /** Reads the element just entered, with all that it holds, and leaves it. */
  public SettingTree readElement() {
    elements = 0;
    textChars = 0;
    return element();
  }

  private SettingTree element() {
    String name = name();
    Location location = location();
    Map<String, String> attributes = attributes();
    elements += 1 + 2 * attributes.size(); // A map of attributes weighs as much as two elements.
    InputLimits.check(elements, InputLimits.TREE_VALUES, "values in one element", location);
    StringBuilder text = new StringBuilder();
    List<SettingTree> children = new ArrayList<>();
    for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        children.add(element());
      } else if (TEXT_EVENTS.contains(event) && (children.isEmpty() || !xml.isWhiteSpace())) {
        text.append(counted(xml.getText()));
        InputLimits.check(
            text.length(), InputLimits.TEXT_CHARS, "characters in one value", location);
      }
    }
    String own = keepsBlanks.test(name) ? text.toString() : text.toString().strip();
    return new SettingTree(name, own, attributes, List.copyOf(children), location);
  }

  private Map<String, String> attributes() {
    if (xml.getAttributeCount() == 0) {
      return Map.of();
    }
    Map<String, String> attributes = new TreeMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      attributes.put(xml.getAttributeLocalName(i), counted(xml.getAttributeValue(i)));
    }
    return Collections.unmodifiableMap(attributes);
  }

  /** Entities can make a text far longer than its file. */
  private String counted(String text) {
    textChars += text.length();
    if (textChars > InputLimits.DOCUMENT_CHARS) {
      throw InputLimits.exceeded(
          location(), InputLimits.DOCUMENT_CHARS, "characters in one element");
    }
    return text;
  }

  private int next() {
    int openLine = openLines.isEmpty() ? 0 : openLines.element();
    tokenText.startPart(new Location(file, openLine));
    try {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        openLines.push(xml.getLocation().getLineNumber());
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        openLines.pop();
        while (openLines.isEmpty() && xml.hasNext()) {
          // What follows the root must be well-formed too.
          if (xml.next() == XMLStreamConstants.PROCESSING_INSTRUCTION) {
            trailer.add(xml.getPITarget() + " " + xml.getPIData());
          }
        }
      }
      return event;
    } catch (XMLStreamException e) {
      throw SyntaxErrors.ofXml(e, file, openLines.isEmpty() ? 0 : openLines.element());
    }
  }
}
