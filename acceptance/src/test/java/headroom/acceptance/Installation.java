package headroom.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The package, unpacked once into a folder with a blank in its name. */
final class Installation {
  static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
  static final String VERSION = System.getProperty("headroom.version");
  static final Path HOME = unpack();

  private Installation() {}

  /** Lets {@code ./headroom} and {@code examples} in a folder lead to the package. */
  static void linkInto(Path folder) throws IOException {
    Files.createSymbolicLink(folder.resolve("headroom"), HOME.resolve("bin/headroom"));
    Files.createSymbolicLink(folder.resolve("examples"), HOME.resolve("examples"));
  }

  /** Runs a shell command that must succeed, and returns its standard output. */
  static String shell(Path folder, String command) {
    try {
      Path errors = Files.createTempFile(Path.of("target"), "errors", ".txt");
      Process process =
          new ProcessBuilder("bash", "-c", command)
              .directory(folder.toFile())
              .redirectError(errors.toFile())
              .start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as("%s%n%s%s", command, out, Files.readString(errors)).isZero();
      return out;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(command, e);
    }
  }

  private static Path unpack() {
    Path target = PROJECT.resolve("acceptance/target");
    shell(
        target,
        "rm -rf 'my tools' && mkdir 'my tools' && tar -xzf ../../cli/target/headroom-"
            + VERSION
            + ".tar.gz -C 'my tools'");
    return target.resolve("my tools/headroom-" + VERSION);
  }
}
