package headroom.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableComparisonTest {
  private static final String EXPECTED = "app,ms\na,1\n\"b,c\",2\n";

  @TempDir Path hadoop;
  @TempDir Path headroom;

  @Test
  void furtherColumnsAndTheirOrderDoNotCount() throws IOException {
    assertThat(differences("ms,more,app\n1,x,a\n2,y,\"b,c\"\n")).isEmpty();
  }

  @Test
  void firstRowThatDiffersIsShownAfterTheLastThatAgrees() throws IOException {
    assertThat(differences("app,ms\na,1\n\"b,c\",3\nd,4\n"))
        .containsExactly(
            """
            t.csv differs at line 3
                       app,ms
              both     a,1
              Hadoop   b,c,2
              Headroom b,c,3\
            """);
  }

  @Test
  void missingAndSurplusRowsDiffer() throws IOException {
    assertThat(differences("app,ms\na,1\n"))
        .singleElement()
        .asString()
        .endsWith("Headroom (no more rows)");
    assertThat(differences(EXPECTED + "d,4\n"))
        .singleElement()
        .asString()
        .contains("Hadoop   (no more rows)");
  }

  @Test
  void missingColumnDiffers() throws IOException {
    assertThat(differences("app\na\n\"b,c\"\n")).containsExactly("t.csv lacks the columns [ms]");
    assertThat(differences("")).containsExactly("t.csv lacks the columns [app, ms]");
  }

  private List<String> differences(String actual) throws IOException {
    Files.writeString(hadoop.resolve("t.csv"), EXPECTED);
    Files.writeString(headroom.resolve("t.csv"), actual);
    return TableComparison.differences(hadoop, headroom, List.of("t.csv"));
  }
}
