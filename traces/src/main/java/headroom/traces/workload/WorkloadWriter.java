package headroom.traces.workload;

import com.fasterxml.jackson.core.JsonGenerator;
import headroom.engine.api.Api;
import headroom.engine.input.InputException;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.traces.io.AtomicFile;
import headroom.traces.io.InputLimits;
import headroom.traces.io.JsonSyntax;
import java.nio.file.Path;

/**
 * Takes applications in any order and writes them as a workload, sorted stably by submission. The
 * file is not touched before the commit, which replaces it whole.
 */
@Api
public final class WorkloadWriter implements AutoCloseable {
  private final Path file;
  private final SortedApps apps = new SortedApps();
  private long earliestMs = Long.MAX_VALUE;

  /** Prepares to write a file; one named {@code *.gz} or {@code *.zst} is compressed. */
  public WorkloadWriter(Path file) {
    this.file = file;
  }

  public void add(AppSpec app) {
    apps.add(app);
    earliestMs = Math.min(earliestMs, app.submitMs());
  }

  /** Writes the file with times as they are. */
  public void commit() {
    write(0);
  }

  /** Writes the file with all times moved, so that the first application is submitted at 0. */
  public void commitFromZero() {
    write(earliestMs);
  }

  private void write(long originMs) {
    AtomicFile.write(
        file,
        out -> {
          try (JsonGenerator json = JsonSyntax.FACTORY.createGenerator(out);
              AppStream sorted = apps.open()) {
            AppPrinter printer = new AppPrinter(json);
            boolean first = true;
            for (AppSpec app = sorted.next(); app != null; app = sorted.next()) {
              printer.write(shifted(app, originMs), first);
              json.writeRaw('\n');
              first = false;
            }
          }
        });
  }

  private static AppSpec shifted(AppSpec app, long originMs) {
    long submitMs = app.submitMs() - originMs;
    if (submitMs < 0 || submitMs > InputLimits.TIME_MS) {
      throw new InputException(
          app.location(),
          "'"
              + app.id()
              + "' is not submitted within ten years of the workload's start, which is the limit",
          "check the times of this and the first application, or take a shorter window");
    }
    return app.resubmitted(app.id(), submitMs, app.queue());
  }

  @Override
  public void close() {
    apps.discard();
  }
}
