package headroom.traces.importers.spark;

import headroom.traces.importers.text.TraceRecord;

/**
 * One attempt at a task.
 *
 * @param number the stage's attempt in the high half, and the task's index in the low half
 */
record LoggedTask(
    long number,
    String executorId,
    long launchMs,
    long finishMs,
    long deserializeMs,
    long cpuNs,
    TaskEndReason reason,
    boolean speculative) {
  enum TaskEndReason {
    SUCCESS,
    /** It failed or was killed by its own application, and so would be again. */
    FAILED,
    /** The cluster took its executor or its input away. A replay decides that for itself. */
    LOST
  }

  static LoggedTask of(TraceRecord taskEnd) {
    TraceRecord info = taskEnd.object("Task Info");
    TraceRecord metrics = taskEnd.object("Task Metrics");
    long finishMs = info.timeMs("Finish Time", 0);
    long launchMs = info.timeMs("Launch Time", finishMs);
    return new LoggedTask(
        (taskEnd.whole("Stage Attempt ID", 0) << Integer.SIZE) + info.whole("Index", 0),
        info.text("Executor ID", ""),
        launchMs,
        Math.max(launchMs, finishMs),
        metrics.whole("Executor Deserialize Time", 0),
        metrics.whole("Executor CPU Time", 0) + metrics.whole("Executor Deserialize CPU Time", 0),
        switch (taskEnd.object("Task End Reason").text("Reason", "Success")) {
          case "Success" -> TaskEndReason.SUCCESS;
          case "ExecutorLostFailure", "FetchFailed", "Resubmitted" -> TaskEndReason.LOST;
          default -> TaskEndReason.FAILED;
        },
        info.text("Speculative", "").equals("true"));
  }

  boolean succeeded() {
    return reason == TaskEndReason.SUCCESS;
  }
}
