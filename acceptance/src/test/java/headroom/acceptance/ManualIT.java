package headroom.acceptance;

import static headroom.acceptance.Installation.HOME;
import static headroom.acceptance.Installation.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import headroom.acceptance.ManualPage.Example;
import headroom.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The manual, as it is in the package. */
class ManualIT {
  /** These go through the package's launcher. The rest share this JVM, to save their starts. */
  private static final List<String> FIRST_PAGES = List.of("README.md", "docs/walkthrough.md");

  /**
   * A text block after a command shows lines of its output, which must be there. All pages share a
   * folder, as a reader's commands do, so later ones can use the walk-through's scenario.
   */
  @TestFactory
  Stream<DynamicTest> itsCommandsRunAndPrintWhatItShows(@TempDir Path folder) throws IOException {
    Installation.linkInto(folder);
    List<ManualPage> pages =
        ManualPage.all().stream()
            .filter(page -> !page.examples().isEmpty())
            .sorted(Comparator.comparing(page -> !FIRST_PAGES.contains(page.name())))
            .toList();

    assertThat(pages).extracting(ManualPage::name).containsAll(FIRST_PAGES);
    return pages.stream().map(page -> dynamicTest(page.name(), () -> follow(page, folder)));
  }

  private static void follow(ManualPage page, Path folder) {
    for (Example example : page.examples()) {
      if (!example.runsAsItStands()) {
        parse(example);
        continue;
      }
      String printed =
          FIRST_PAGES.contains(page.name()) ? shell(folder, example.line()) : run(example, folder);
      for (String line : example.shown()) {
        assertThat(printed)
            .as("%s in %s", example.line(), page.name())
            .containsIgnoringWhitespaces(line);
      }
    }
  }

  private static String run(Example example, Path folder) {
    List<String> words = example.arguments();
    List<String> arguments = new ArrayList<>(words.subList(0, 1));
    for (int i = 1; i < words.size(); i++) {
      arguments.add(inFolder(words.get(i), words.get(i - 1).equals("--out"), folder));
    }
    StringWriter printed = new StringWriter();
    assertThat(execute(arguments, printed)).as("%s%n%s", example.line(), printed).isZero();
    return printed.toString();
  }

  /** A JVM cannot change its working directory, so a path, also one after a key, is made whole. */
  private static String inFolder(String word, boolean isOutput, Path folder) {
    if (isOutput || Files.exists(folder.resolve(word))) {
      return folder.resolve(word).toString();
    }
    int value = word.indexOf('=') + 1;
    Path file = folder.resolve(word.substring(value));
    return Files.isRegularFile(file) ? word.substring(0, value) + file : word;
  }

  /** An unknown flag at the end stops the command before it runs, and must be its only mistake. */
  private static void parse(Example example) {
    List<String> arguments = new ArrayList<>(example.arguments());
    arguments.add("--stop-here");
    StringWriter printed = new StringWriter();
    execute(arguments, printed);
    assertThat(printed.toString())
        .as("%s", example.line())
        .startsWith("error: Unknown option: '--stop-here'");
  }

  private static int execute(List<String> arguments, StringWriter printed) {
    PrintWriter writer = new PrintWriter(printed);
    return Main.execute(writer, writer, arguments.toArray(String[]::new));
  }

  @Test
  void itsLinksLeadToAFileAndAHeading() throws IOException {
    List<ManualPage> pages = ManualPage.all();
    assertSoftly(
        softly -> {
          for (ManualPage page : pages) {
            for (String link : page.links()) {
              String[] parts = link.split("#", 2);
              Path file = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
              softly.assertThat(file).as("%s in %s", link, page.name()).exists();
              if (parts.length == 2 && Files.exists(file)) {
                softly
                    .assertThat(ManualPage.read(file).anchors())
                    .as("%s in %s", link, page.name())
                    .contains(parts[1]);
              }
            }
          }
        });
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    assertThat(ManualPage.read(HOME.resolve("README.md")).links())
        .containsAll(
            ManualPage.all().stream()
                .map(ManualPage::name)
                .filter(name -> name.startsWith("docs/"))
                .toList());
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
