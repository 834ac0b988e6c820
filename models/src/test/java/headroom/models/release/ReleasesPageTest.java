package headroom.models.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps {@code docs/releases.md} in step with the tables. */
class ReleasesPageTest {
  @Test
  void itListsEveryRuleAndEverySetting() throws IOException {
    List<String> page = Files.readAllLines(Path.of("../docs/releases.md"));
    assertThat(page)
        .containsSequence(Arrays.stream(ReleaseRule.values()).map(ReleasesPageTest::row).toList())
        .containsSequence(
            Arrays.stream(ReleaseSetting.values()).map(ReleasesPageTest::row).toList());
  }

  private static String row(ReleaseRule rule) {
    return "| %s | %s | %s |".formatted(rule.since, rule.description, rule.issue);
  }

  private static String row(ReleaseSetting setting) {
    String since =
        setting.since.stream().map(HadoopRelease::toString).collect(Collectors.joining(", "));
    return "| %s | %s | %s |".formatted(since, setting.title, setting.elsewhere.effect);
  }
}
