package headroom.traces.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportedPipelinesTest {
  private static final String HEADER = "id,submit,duration,depends_on,deadline\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a;b", "a b", "\"a, b\"", "a|b", "\"['a', 'b']\""})
  void namesAreSeparatedInAnyUsualWay(String cell) {
    assertThat(pipelines("c,1h,1h," + cell + ",6h\na,1h,1h,none,\nb,2h,1h,[],\n"))
        .containsExactly("c at 0 after [a, b] by 300", "a at 0 after []", "b at 60 after []");
  }

  @Test
  void aNameThatRepeatsMeansItsLatestRun() {
    assertThat(
            pipelines(
                """
                daily load,2024-03-01 01:00,1h,daily load,
                report,2024-03-01 01:00,1h,daily load,2024-03-01 06:00
                report,2024-03-02 02:00,1h,daily load,2024-03-02 06:00
                daily load,2024-03-02 01:00,1h,daily load,
                """))
        .containsExactly(
            "daily load at 0 after []",
            "report at 0 after [daily load] by 300",
            "daily load~2 at 1440 after [daily load]",
            "report~2 at 1500 after [daily load~2] by 1740");
  }

  @Test
  void aWindowKeepsWhatIsLeftOfAPipeline() {
    // At 90 min, a has ended, b is half done and c is still held. e waits for what comes too late.
    assertThat(
            pipelines(
                """
                a,0h,1h,,
                b,0h,1h,a,3h
                c,0h,1h,b,4h
                d,90min,1h,a;c,
                e,2h,1h,f,
                g,2h,1h,e,
                f,9h,1h,,
                """,
                "from=90min",
                "to=5h"))
        .containsExactly("b at 0 after []", "c at 0 after [b] by 152", "d at 2 after [c]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "b,1h,1h,x,|:3: 'b' comes after 'x', but no application has that id",
        "b,1h,1h,b,|:3: \"after\" makes a cycle",
        "b,,1h,a,|:3: this job comes after another, but has no submit time",
        "b,5h,1h,a,2h|:3: the deadline is before the submit time"
      })
  void aMistakeIsRefusedWithItsLine(String row, String message) {
    assertThatThrownBy(() -> pipelines("a,1h,1h,,\n" + row + "\n")).hasMessageContaining(message);
  }

  /** Gives times in minutes. */
  private List<String> pipelines(String rows, String... options) {
    return Imported.text(folder, HEADER + rows, options).apps().stream()
        .map(
            app ->
                "%s at %d after %s%s"
                    .formatted(
                        app.id(),
                        app.submitMs() / 60_000,
                        app.after(),
                        app.deadlineMs() == null ? "" : " by " + app.deadlineMs() / 60_000))
        .toList();
  }
}
