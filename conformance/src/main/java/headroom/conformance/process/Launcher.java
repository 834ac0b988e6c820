package headroom.conformance.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Starts processes in a working folder, where their output and their collector's log are kept. */
public final class Launcher {
  private static final String GC_LOG = "gc.log";
  private static final String LOG_GC = "-Xlog:gc:file=" + GC_LOG + "::filecount=0";
  private static final Pattern COLLECTION = Pattern.compile("\\d+M->(\\d+)M");

  /**
   * A process that has ended well.
   *
   * @param peakHeapMb the most heap that any collection left in use; empty if there was none
   */
  public record Finished(double seconds, OptionalLong peakHeapMb, String output) {}

  @Option(
      names = "--headroom",
      paramLabel = "FILE",
      description = "The launcher. Default: the one in this clone.")
  Path headroom = Path.of(System.getProperty("headroom.home", "."), "headroom");

  /** Returns the command that runs a class of this class path in a JVM of its own. */
  public static List<String> java(List<String> options, Class<?> main, List<String> args) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Stream.of(
            List.of(java),
            options,
            List.of("-cp", System.getProperty("java.class.path"), main.getName()),
            args)
        .flatMap(List::stream)
        .toList();
  }

  public Path headroom() {
    return headroom.toAbsolutePath().normalize();
  }

  public Finished headroom(Path folder, String javaOptions, String... args)
      throws IOException, InterruptedException {
    var process =
        new ProcessBuilder(
            Stream.concat(Stream.of(headroom().toString()), Stream.of(args)).toList());
    process
        .environment()
        .merge("JAVA_OPTS", LOG_GC + " " + javaOptions, (given, ours) -> given + " " + ours);
    return finish(process, folder);
  }

  public Finished java(Path folder, List<String> options, Class<?> main, String... args)
      throws IOException, InterruptedException {
    return finish(
        new ProcessBuilder(
            java(Stream.concat(Stream.of(LOG_GC), options.stream()).toList(), main, List.of(args))),
        folder);
  }

  private static Finished finish(ProcessBuilder process, Path folder)
      throws IOException, InterruptedException {
    Path output = folder.resolve("stdout.txt");
    Path errors = folder.resolve("stderr.txt");
    Files.write(folder.resolve(GC_LOG), List.of());
    process
        .directory(folder.toFile())
        .redirectOutput(output.toFile())
        .redirectError(errors.toFile());
    long startNanos = System.nanoTime();
    int status = process.start().waitFor();
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    if (status != 0) {
      throw new IOException(
          "exit status " + status + " in " + folder + ":\n" + Files.readString(errors));
    }
    return new Finished(
        seconds, peakHeapMb(Files.readString(folder.resolve(GC_LOG))), Files.readString(output));
  }

  static OptionalLong peakHeapMb(String gcLog) {
    return COLLECTION
        .matcher(gcLog)
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .max();
  }
}
