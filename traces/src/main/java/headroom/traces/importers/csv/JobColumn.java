package headroom.traces.importers.csv;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a column of the table can mean, and the headings that say so, the plainest first. */
@SuppressWarnings("ImmutableEnumChecker") // List.of gives a list that cannot change.
enum JobColumn {
  ID(
      CellKind.TEXT,
      "id jobid appid applicationid job app application jobname name applicationname appname"),
  QUEUE(CellKind.TEXT, "queue queuename queuepath pool partition"),
  USER(CellKind.TEXT, "user username userid owner submitter submittedby"),
  LABEL(CellKind.TEXT, "label nodelabel"),
  SUBMIT(
      CellKind.TIME,
      "submit submittime submitted submittedat submittedtime submission submissiontime submitdate"
          + " submitteddate submittedon arrival arrivaltime queued queuedat created createdat"
          + " creationtime timestamp"),
  START(
      CellKind.TIME,
      "start launchtime launch launched starttime started startedat startedtime startdate begin"),
  FINISH(
      CellKind.TIME,
      "finish finishtime finished finishedat finishedtime end endtime ended endedat enddate"
          + " completed completedat completiontime"),
  DEADLINE(CellKind.TIME, "deadline deadlinetime due dueat dueby duetime duedate"),
  AFTER(CellKind.NAMES, "after dependson dependencies predecessors upstream"),
  DURATION(
      CellKind.LENGTH,
      "duration taskduration durationpertask tasktime runtime runningtime executiontime elapsed"
          + " elapsedtime walltime length"),
  TASKS(
      CellKind.COUNT,
      "tasks count taskcount numtasks ntasks numberoftasks containers numcontainers containercount"
          + " executors numexecutors instances"),
  MEMORY(
      CellKind.MEMORY,
      "memory mem taskmemory memorypertask mempertask containermemory memorypercontainer"
          + " executormemory ram reqmem"),
  VCORES(
      CellKind.NUMBER,
      "vcores vcore cores cpus cpu vcpus vcpu taskvcores taskcores vcorespertask corespertask"
          + " cpuspertask containervcores executorcores ncpus"),
  GPUS(CellKind.COUNT, "gpus gpu numgpus gpuspertask"),
  PRIORITY(CellKind.COUNT, "priority applicationpriority"),
  AM_MEMORY(CellKind.MEMORY, "ammemory ammem mastermemory drivermemory"),
  AM_VCORES(CellKind.NUMBER, "amvcores amcores drivercores");

  enum CellKind {
    TEXT,
    NAMES,
    TIME,
    LENGTH,
    MEMORY,
    COUNT,
    NUMBER
  }

  final CellKind kind;
  private final List<String> headings;

  JobColumn(CellKind kind, String headings) {
    this.kind = kind;
    this.headings = List.of(headings.split(" ", -1));
  }

  /** Returns its headings in lower case, with letters only. */
  List<String> headings() {
    return headings;
  }

  /** Returns what a heading means. */
  static Optional<JobColumn> of(String heading) {
    return Arrays.stream(values()).filter(column -> column.headings.contains(heading)).findFirst();
  }

  /** Returns whether one of its headings is plainer than another. */
  boolean prefers(String heading, String other) {
    return headings.indexOf(heading) < headings.indexOf(other);
  }

  /** Returns the name by which options and messages call it. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
