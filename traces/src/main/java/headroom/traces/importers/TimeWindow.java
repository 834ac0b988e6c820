package headroom.traces.importers;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.traces.importers.text.Dates;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the applications that were submitted in a window and, as warm-up, the earlier work that was
 * still running then. The first that is kept moves to time 0.
 */
final class TimeWindow {
  /** A trace whose clock is past 1980 counts from 1970, not from its own start. */
  private static final long EARLIEST_DATE_MS = 315_532_800_000L;

  /** Time for the warm-up to get its containers again, at one for each heartbeat of a node. */
  private static final long WARM_UP_MS = 120_000;

  /** One end of the window: a date, or a time after the trace's first submission. */
  private record Edge(long ms, @Nullable Setting date) {
    long on(long firstMs) {
      if (date != null && !isDate(firstMs)) {
        throw date.invalid(
            "is a date, but the trace has none",
            "give a time after its first submission, such as 6h");
      }
      return date == null ? firstMs + ms : ms;
    }
  }

  private final Edge from;
  private final Edge to;
  private final LongStream.Builder submissionsMs = LongStream.builder();
  private final LongStream.Builder finishesMs = LongStream.builder();

  private final ImportedPipelines pipelines = new ImportedPipelines();
  private long firstInWindowMs;
  private long originMs;
  private long endMs;

  TimeWindow(ImportOptions options) {

    from = edge(options, "from", 0);
    to = edge(options, "to", 2 * ImportLimits.TIME_MS);
  }

  static boolean isDate(long ms) {
    return ms >= EARLIEST_DATE_MS;
  }

  void observe(AppSpec app) {
    submissionsMs.add(app.submitMs());
    finishesMs.add(RemainingWork.finishMs(app));
    pipelines.observe(app);
  }

  /** Fixes the window on the trace's clock, once every application has been observed. */
  void fixBounds() {
    long[] submitMs = submissionsMs.build().toArray();
    long[] timesMs = Arrays.stream(submitMs).sorted().toArray();
    long firstMs = timesMs[0];
    long lastMs = timesMs[timesMs.length - 1];
    long startMs = from.on(firstMs);
    endMs = to.on(firstMs);
    OptionalLong first =
        Arrays.stream(timesMs).filter(ms -> ms >= startMs && ms < endMs).findFirst();
    if (first.isEmpty()) {
      String since = isDate(firstMs) ? " from " + Instant.ofEpochMilli(firstMs) : "";
      throw new InputException(
          Location.of("--from, --to"),
          "no application was submitted in this window",
          "the trace's submissions span " + Units.formatMs(lastMs - firstMs) + since);
    }
    firstInWindowMs = first.getAsLong();
    long[] finishMs = finishesMs.build().toArray();
    pipelines.link(submitMs, finishMs, firstInWindowMs, endMs);
    originMs =
        IntStream.range(0, submitMs.length)
            .filter(app -> finishMs[app] > firstInWindowMs)
            .mapToLong(app -> Math.max(submitMs[app], firstInWindowMs - WARM_UP_MS))
            .reduce(firstInWindowMs, Math::min);
  }

  /** Returns an application on the workload's clock, or null if it lies outside the window. */
  @Nullable AppSpec shifted(AppSpec app) {
    AppSpec kept = pipelines.inWindow(app);
    if (kept != null && app.submitMs() < firstInWindowMs) {
      kept = leftAtStart(kept);
    }
    return kept == null || app.submitMs() >= endMs
        ? null
        : kept.resubmitted(app.id(), kept.submitMs() - originMs, app.queue());
  }

  /** Returns what the window holds of an application whose own time came before it. */
  private @Nullable AppSpec leftAtStart(AppSpec app) {
    AppSpec released = app.submittedAt(pipelines.releaseMs(app));
    if (RemainingWork.finishMs(released) <= firstInWindowMs) {
      return null;
    }
    long submitMs = Math.max(app.submitMs(), originMs);
    return released.submitMs() >= firstInWindowMs
        ? app.submittedAt(submitMs)
        : ImportMark.WARM_UP.set(RemainingWork.at(released, submitMs).withDeadline(null), true);
  }

  /** Returns the date of time 0, if the trace has dates. */
  Optional<ZonedDateTime> origin(ZoneId zone) {
    return isDate(originMs)
        ? Optional.of(Instant.ofEpochMilli(originMs).atZone(zone))
        : Optional.empty();
  }

  long originMs() {
    return originMs;
  }

  private static Edge edge(ImportOptions options, String name, long defaultMs) {
    Setting setting = options.get(name).orElse(null);
    if (setting == null) {
      return new Edge(defaultMs, null);
    }
    return Dates.looksLikeDate(setting.value())
        ? new Edge(new Dates(options).epochMs(setting), setting)
        : new Edge(Math.min(ImportLimits.TIME_MS, Units.parseMs(setting)), null);
  }
}
