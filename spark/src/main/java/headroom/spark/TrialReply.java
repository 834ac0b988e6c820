package headroom.spark;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.reports.stats.RunResult;
import headroom.reports.tables.RunFolder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** What an executor sends back for a trial. */
sealed interface TrialReply extends Serializable {
  /**
   * Returns the result and puts its files in the folder, if there is one; or throws the failure.
   */
  RunResult unpack(@Nullable Path folder);

  /** The files of a run, zipped. */
  record Results(byte[] zip) implements TrialReply {
    static Results of(List<Path> files) throws IOException {
      var bytes = new ByteArrayOutputStream();
      try (var out = new ZipOutputStream(bytes)) {
        out.setLevel(Deflater.BEST_SPEED);
        for (Path file : files) {
          out.putNextEntry(new ZipEntry(String.valueOf(file.getFileName())));
          Files.copy(file, out);
        }
      }
      return new Results(bytes.toByteArray());
    }

    @Override
    public RunResult unpack(@Nullable Path folder) {
      if (folder == null) {
        try (TemporaryFolder scratch = new TemporaryFolder()) {
          return new RunFolder(scratch.path(), unpack(scratch.path()).summary()).result();
        }
      }
      try (var in = new ZipInputStream(new ByteArrayInputStream(zip))) {
        Files.createDirectories(folder);
        for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
          Files.copy(in, folder.resolve(entry.getName()));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      RunFolder run = RunFolder.open(folder);
      return new RunResult(run.summary(), run.limits(), List.of());
    }
  }

  /** The parts of an {@link InputException}. */
  record Refusal(String file, int line, String problem, String remedy) implements TrialReply {
    @Override
    public RunResult unpack(@Nullable Path folder) {
      throw new InputException(new Location(file, line), problem, remedy);
    }
  }

  /** A bug or an early stop, which would only happen again on another executor. */
  record Thrown(RuntimeException failure) implements TrialReply {
    @Override
    public RunResult unpack(@Nullable Path folder) {
      throw failure;
    }
  }
}
