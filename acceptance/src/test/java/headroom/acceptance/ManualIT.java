package headroom.acceptance;

import static headroom.acceptance.Installation.HOME;
import static headroom.acceptance.Installation.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual, as it is in the package. */
class ManualIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(sh|text)\n(.*?)^```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

  /** A text block after a command shows lines of its output, which must be there. */
  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/walkthrough.md"})
  void itsCommandsRunAndPrintWhatItShows(String page, @TempDir Path folder) throws IOException {
    Installation.linkInto(folder);
    String printed = "";
    Matcher block = BLOCK.matcher(Files.readString(HOME.resolve(page)));
    while (block.find()) {
      for (String line : block.group(2).replace("\\\n", "").lines().toList()) {
        if (line.startsWith("./headroom")) {
          printed = shell(folder, line);
        } else if (block.group(1).equals("text") && !line.equals("...")) {
          assertThat(printed.replaceAll("\\s+", " "))
              .contains(line.strip().replaceAll("\\s+", " "));
        }
      }
    }
    assertThat(printed).isNotEmpty();
  }

  @Test
  void itsLinksLeadSomewhere() throws IOException {
    try (Stream<Path> files = Files.walk(HOME)) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
        LINK.matcher(Files.readString(page))
            .results()
            .forEach(
                link ->
                    assertThat(page.resolveSibling(link.group(1)))
                        .as("a link in %s", page)
                        .exists());
      }
    }
  }

  @Test
  void everyFlagOfEveryCommandIsInIt() throws IOException {
    String manual = shell(HOME, "cat docs/*.md");
    List<String> flags =
        Pattern.compile("--[a-z][a-z-]+")
            .matcher(Files.readString(HOME.resolve("completion/headroom.bash")))
            .results()
            .map(flag -> flag.group())
            .distinct()
            .toList();

    assertThat(flags).contains("--vary");
    assertThat(flags).filteredOn(flag -> !manual.contains(flag)).isEmpty();
  }
}
