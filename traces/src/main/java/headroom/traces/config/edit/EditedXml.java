package headroom.traces.config.edit;

import headroom.traces.io.XmlSpan;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** The text of an XML file, changed element by element. Each change outdates the earlier spans. */
final class EditedXml {
  private static final String INDENT = "  ";

  private final String file;
  private final String newLine;
  private String text;
  private XmlSpan root;

  EditedXml(String text, String file) {
    this.file = file;
    this.text = text;
    newLine = text.contains("\r\n") ? "\r\n" : "\n";
    root = XmlSpan.root(text, file);
  }

  static String element(String name, String value) {
    return "<" + name + ">" + StringEscapeUtils.escapeXml10(value) + "</" + name + ">";
  }

  XmlSpan root() {
    return root;
  }

  /** Returns the text, which is to be saved as UTF-8 whatever it was read from. */
  String text() {
    return text.replaceFirst(
        "(?i)^(\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"'])(?!utf-8)[^\"']*", "$1UTF-8");
  }

  boolean spansLines(XmlSpan element) {
    return source(element).contains("\n");
  }

  /** Replaces an element's text, and keeps the comments and blanks around it. */
  void setText(XmlSpan element, String value) {
    String content = text.substring(element.contentStart(), element.contentEnd());
    String escaped = StringEscapeUtils.escapeXml10(value);
    String withoutComments =
        Pattern.compile("(?s)<!--.*?-->")
            .matcher(content)
            .replaceAll(comment -> " ".repeat(comment.group().length()));
    int start = withoutComments.length() - withoutComments.stripLeading().length();
    int end = Math.max(start, withoutComments.stripTrailing().length());
    setContent(element, content.substring(0, start) + escaped + content.substring(end));
  }

  void setAttribute(XmlSpan element, String name, String value) {
    String tag = text.substring(element.start(), element.contentStart());
    replace(
        element.start(),
        element.contentStart(),
        tag.replaceFirst(
            "(\\s" + name + "\\s*=\\s*)(\"[^\"]*\"|'[^']*')",
            "$1\"" + Matcher.quoteReplacement(StringEscapeUtils.escapeXml10(value)) + "\""));
  }

  /** Adds lines after an element, and after a comment that follows it on its line. */
  void addAfter(XmlSpan sibling, List<String> lines) {
    Matcher remark =
        Pattern.compile("([ \\t]*<!--(?:(?!-->).)*+-->)?[ \\t]*(?=\\r?\\n)")
            .matcher(text)
            .region(sibling.end(), text.length());
    int at = remark.lookingAt() ? remark.end() : sibling.end();
    replace(at, at, block(indentOf(sibling), lines));
  }

  /** Adds lines as the last child of an element. */
  void addTo(XmlSpan parent, List<String> lines) {
    if (!parent.children().isEmpty()) {
      addAfter(parent.children().get(parent.children().size() - 1), lines);
      return;
    }
    String content = text.substring(parent.contentStart(), parent.contentEnd()).stripTrailing();
    setContent(
        parent, content + block(indentOf(parent) + INDENT, lines) + newLine + indentOf(parent));
  }

  /** Puts some children of the root into a new element. Others between them move behind it. */
  void wrap(List<XmlSpan> members, String startTag, String endTag) {
    XmlSpan first = members.get(0);
    XmlSpan last = members.get(members.size() - 1);
    String indent = newLine + indentOf(first);
    StringBuilder inside = new StringBuilder();
    StringBuilder behind = new StringBuilder();
    int from = first.start();
    for (XmlSpan child : root.children()) {
      if (child.start() > first.start() && child.end() < last.end() && !members.contains(child)) {
        inside.append(text.substring(from, child.start()).stripTrailing());
        behind.append(indent).append(source(child));
        from = child.end();
      }
    }
    inside.append(text, from, last.end());
    replace(
        first.start(),
        last.end(),
        startTag + (indent + inside).replace("\n", "\n" + INDENT) + indent + endTag + behind);
  }

  private void setContent(XmlSpan element, String content) {
    if (element.contentStart() == element.end()) {
      replace(
          element.end() - "/>".length(),
          element.end(),
          ">" + content + "</" + element.name() + ">");
    } else {
      replace(element.contentStart(), element.contentEnd(), content);
    }
  }

  private String source(XmlSpan element) {
    return text.substring(element.start(), element.end());
  }

  private String block(String indent, List<String> lines) {
    return lines.stream().map(line -> newLine + indent + line).collect(Collectors.joining());
  }

  private String indentOf(XmlSpan element) {
    String line = text.substring(text.lastIndexOf('\n', element.start()) + 1, element.start());
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  private void replace(int start, int end, String replacement) {
    text = text.substring(0, start) + replacement + text.substring(end);
    root = XmlSpan.root(text, file);
  }
}
