package headroom.traces.importers.csv;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.Apps;
import headroom.traces.importers.AssumedSizes;
import headroom.traces.importers.BuiltInReader;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.text.RepeatedRows;
import headroom.traces.importers.text.TraceRow;
import headroom.traces.importers.text.TraceTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads a table with a header and a job in each row. A job is one stage of equal tasks. */
public final class JobCsvReader extends BuiltInReader {
  /** So many known headings make a header, even if one that is needed is missing. */
  private static final int ENOUGH_HEADINGS = 3;

  /** Where the id is a job's name, several jobs may share it and their times. */
  private static final List<JobColumn> TELL_ROWS_APART =
      List.of(
          JobColumn.ID,
          JobColumn.QUEUE,
          JobColumn.USER,
          JobColumn.TASKS,
          JobColumn.MEMORY,
          JobColumn.VCORES,
          JobColumn.GPUS);

  public JobCsvReader() {
    super("csv", 90, JobCsvReader::hasHeader);
  }

  private static boolean hasHeader(String head) {
    return !head.matches("(?s)\\s*[{<].*")
        && findTable(head, Map.of(), ENOUGH_HEADINGS)
            .filter(table -> new JobHeader(table.firstRow(), Map.of()).hasTimes())
            .isPresent();
  }

  @Override
  public void read(List<TraceFile> files, Trace trace) {
    Map<JobColumn, String> chosen = JobHeader.chosen(trace.options());
    RepeatedRows repeats = new RepeatedRows(trace);
    Set<Long> contents = new HashSet<>();
    for (TraceFile file : files) {
      TraceTable table = findTable(file.head(), chosen, 1).orElse(null);
      if (table == null) {
        throw new InputException(
            file.at(1),
            "there is no header at the top of this file",
            "begin with one such as id,submit,queue,user,tasks,memory,vcores,duration, or name"
                + " columns with --column MEANING=HEADING");
      }
      JobHeader header = new JobHeader(table.firstRow(), chosen);
      header.check(file.at(table.firstLine()));
      String unused = header.unusedHeadings();
      if (!unused.isEmpty()) {
        trace.note("Columns that are not used (--column MEANING=HEADING): " + unused);
      }
      JobCells cells = new JobCells(header, table, trace);
      long[] content = {0};
      table.read(
          file,
          table.firstRow().cells(),
          row -> {
            cells.observe(row);
            content[0] += RepeatedRows.fingerprint(row.cells());
          });
      // Rows without an id may well be equal, so only a whole file of them is taken for a copy.
      if (contents.add(content[0])) {
        table.read(file, table.firstRow().cells(), row -> addRow(row, cells, repeats, trace));
      } else {
        trace.dropFile(file, "files with the same rows as another", "");
      }
    }
  }

  /** A title above the header may be made of the same words, so a complete header is preferred. */
  private static Optional<TraceTable> findTable(
      String head, Map<JobColumn, String> chosen, int leastKnown) {
    Function<Predicate<JobHeader>, Optional<TraceTable>> find =
        test -> TraceTable.find(head, ",\t;|", row -> test.test(new JobHeader(row, chosen)));
    return find.apply(header -> header.isComplete() && header.knownColumns() >= ENOUGH_HEADINGS)
        .or(() -> find.apply(JobHeader::isComplete))
        .or(() -> find.apply(header -> header.knownColumns() >= leastKnown));
  }

  private static void addRow(TraceRow row, JobCells job, RepeatedRows repeats, Trace trace) {
    if (row.cells().equals(row.columns())) {
      return; // The header, which files that were joined repeat.
    }
    job.moveTo(row);
    JobColumn submitted = job.has(JobColumn.SUBMIT) ? JobColumn.SUBMIT : JobColumn.START;
    if (row.isFooter()
        && !job.text(submitted, "").matches(".*\\d[-/:]\\d.*")
        && !job.has(JobColumn.USER)) {
      trace.drop("rows of totals or rules");
      return;
    }
    if (row.cells().stream().skip(row.columns().size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new InputException(
          row.location(),
          "this row has more cells than the header",
          "put quotes around a value that holds the delimiter");
    }
    trace.total("rows", 1);
    if (!job.has(submitted) && !job.names(JobColumn.AFTER).isEmpty()) {
      throw new InputException(
          row.location(),
          "this job comes after another, but has no submit time",
          "give it the time at which its pipeline starts");
    } else if (!job.has(submitted)) {
      trace.drop("rows without a submit time");
    } else if (!job.has(JobColumn.DURATION) && !job.has(JobColumn.FINISH)) {
      trace.drop("rows without a duration or a finish");
    } else {
      addJob(job, job.timeMs(submitted), row.location(), repeats, trace);
    }
  }

  private static void addJob(
      JobCells job, long submitMs, Location at, RepeatedRows repeats, Trace trace) {
    boolean hasStart = job.has(JobColumn.START);
    boolean hasFinish = job.has(JobColumn.FINISH);
    long startMs = hasStart ? job.timeMs(JobColumn.START) : submitMs;
    long finishMs = hasFinish ? job.timeMs(JobColumn.FINISH) : 0;
    long lengthMs = job.has(JobColumn.DURATION) ? job.durationMs() : finishMs - startMs;
    if (lengthMs < 0 || startMs < submitMs) {
      trace.drop("rows whose submit time, start and finish are not in order");
      return;
    }
    List<Object> identity = new ArrayList<>(List.of(submitMs, startMs, lengthMs));
    TELL_ROWS_APART.forEach(column -> identity.add(job.text(column, "")));
    if (job.has(JobColumn.ID) && repeats.dropIfSeen(identity)) {
      return;
    }
    if (!hasStart && !job.has(JobColumn.DURATION)) {
      trace.assume("jobs without a start last from submission to finish, any wait included");
    }
    if (!job.has(JobColumn.TASKS)) {
      trace.assume("jobs without a number of tasks have one");
    }
    int tasks = ImportLimits.tasks(job.number(JobColumn.TASKS, 1), at);
    Size size = taskSize(job, at, trace);
    trace.used(size, (double) lengthMs * tasks);
    String label = job.has(JobColumn.LABEL) ? job.text(JobColumn.LABEL, "") : null;
    Durations durations = Durations.uniform(tasks, lengthMs);
    AppSpec app =
        AppSpec.of(
            job.text(JobColumn.ID, ""),
            submitMs,
            job.text(JobColumn.QUEUE, Apps.DEFAULT),
            job.text(JobColumn.USER, Apps.DEFAULT),
            new MasterSpec(masterSize(job, at, trace), null, tasks == 0 ? lengthMs : 0),
            List.of(new StageSpec("tasks", List.of(), size, label, durations, 0)),
            at);
    app =
        app.withAfter(job.names(JobColumn.AFTER))
            .withDeadline(job.has(JobColumn.DEADLINE) ? job.timeMs(JobColumn.DEADLINE) : null);
    if (app.deadlineMs() != null && app.deadlineMs() < submitMs) {
      throw new InputException(
          at,
          "the deadline is before the submit time",
          "write the deadline as a moment, like the submit time, and not as a length");
    }
    app = ImportMark.UNKNOWN_VCORES.set(app, !job.has(JobColumn.VCORES));
    app = Apps.prioritised(app, Math.round(job.number(JobColumn.PRIORITY, 0)));
    trace.add(
        hasStart ? Apps.recorded(app, startMs, hasFinish ? finishMs : startMs + lengthMs) : app);
  }

  private static Size taskSize(JobCells job, Location at, Trace trace) {
    long assumedMb = AssumedSizes.taskMb(trace.options());
    if (!job.has(JobColumn.MEMORY)) {
      trace.assume("jobs without memory got " + assumedMb + " MiB for each task (--task-memory)");
    }
    double mb = job.has(JobColumn.MEMORY) ? job.memoryMb(JobColumn.MEMORY) : (double) assumedMb;
    double vcores = job.number(JobColumn.VCORES, 1);
    if (vcores != Math.ceil(vcores)) {
      trace.assume("jobs had their vcores rounded up");
    }
    return ImportLimits.size(mb, vcores, Math.round(job.number(JobColumn.GPUS, 0)), at);
  }

  private static Size masterSize(JobCells job, Location at, Trace trace) {
    double memoryMb =
        job.has(JobColumn.AM_MEMORY)
            ? job.memoryMb(JobColumn.AM_MEMORY)
            : (double) trace.assumedMaster().size().memoryMb();
    return ImportLimits.size(memoryMb, job.number(JobColumn.AM_VCORES, 1), 0, at);
  }
}
