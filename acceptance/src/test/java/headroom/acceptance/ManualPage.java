package headroom.acceptance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the package, and the commands, links and headings in it. */
record ManualPage(Path file, String text) {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```");
  private static final Pattern COMMAND =
      Pattern.compile("^(?:\\./headroom|headroom|spark-submit .*headroom-spark\\.jar) ([^#]*)");
  private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)]+)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  /** A command line, its arguments, and the lines of output that the page shows below it. */
  record Example(String line, List<String> arguments, List<String> shown) {
    /** The manual writes {@code ./headroom} where the package has all that the command needs. */
    boolean runsAsItStands() {
      return line.startsWith("./");
    }
  }

  static List<ManualPage> all() throws IOException {
    try (Stream<Path> files = Files.walk(Installation.HOME)) {
      return files
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(ManualPage::read)
          .toList();
    }
  }

  static ManualPage read(Path file) {
    try {
      return new ManualPage(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String name() {
    return Installation.HOME.relativize(file).toString();
  }

  List<Example> examples() {
    List<Example> examples = new ArrayList<>();
    for (MatchResult block : BLOCK.matcher(text).results().toList()) {
      List<String> lines = block.group(2).replace("\\\n", "").lines().map(String::strip).toList();
      if (block.group(1).equals("sh")) {
        for (String line : lines) {
          COMMAND
              .matcher(line)
              .results()
              .forEach(call -> examples.add(new Example(line, words(call), new ArrayList<>())));
        }
      } else if (block.group(1).equals("text") && !examples.isEmpty()) {
        lines.stream()
            .filter(line -> !line.equals("..."))
            .forEach(examples.get(examples.size() - 1).shown()::add);
      }
    }
    return examples;
  }

  private static List<String> words(MatchResult call) {
    return WORD.matcher(call.group(1)).results().map(w -> w.group().replace("'", "")).toList();
  }

  List<String> links() {
    return LINK.matcher(text).results().map(link -> link.group(1)).toList();
  }

  /** Returns the anchors of the headings, as GitHub spells them. */
  List<String> anchors() {
    return HEADING
        .matcher(BLOCK.matcher(text).replaceAll(""))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
