package headroom.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Compares and copies folders. */
final class Trees {
  static final Path EXAMPLES = Path.of("..", "examples").toAbsolutePath().normalize();

  private Trees() {}

  /** Checks that two folders hold the same files with the same bytes, Hadoop's checksums aside. */
  static void assertSame(Path actual, Path expected) throws IOException {
    assertThat(files(actual)).isNotEmpty().isEqualTo(files(expected));
    for (Path file : files(expected)) {
      assertThat(Files.mismatch(actual.resolve(file), expected.resolve(file)))
          .as("first differing byte of %s", file)
          .isEqualTo(-1);
    }
  }

  static void copy(Path from, Path to) throws IOException {
    for (Path file : files(from)) {
      Files.createDirectories(to.resolve(file).getParent());
      Files.copy(from.resolve(file), to.resolve(file));
    }
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> Files.isRegularFile(file) && !file.toString().endsWith(".crc"))
          .map(folder::relativize)
          .sorted()
          .toList();
    }
  }
}
