package headroom.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.conformance.cases.Families;
import headroom.conformance.cases.Family;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FamiliesTest {
  @TempDir Path folder;

  @Test
  void seedGivesTheSameFilesAndAnotherSeedOtherWork() throws IOException {
    for (Family family : Families.SMALL) {
      Path first = family.write(7, folder.resolve(family + "/first")).getParent();
      Path again = family.write(7, folder.resolve(family + "/again")).getParent();
      Path other = family.write(8, folder.resolve(family + "/other")).getParent();

      for (String file : Results.files(first)) {
        assertThat(again.resolve(file)).hasSameBinaryContentAs(first.resolve(file));
      }
      assertThat(other.resolve("workload.jsonl"))
          .content()
          .isNotEqualTo(Files.readString(first.resolve("workload.jsonl")));
    }
  }
}
