package headroom.models.apps.spark;

import headroom.engine.conf.ConfKey;
import headroom.engine.work.Stage;
import headroom.engine.work.Task;
import headroom.models.apps.AppContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An application's jobs and stages: which tasks can run, and which must run again after a loss. */
final class DagScheduler {
  /** It runs from when its first stage is submitted until its last has finished. */
  private static final class DriverJob {
    final List<DriverStage> shufflesUsed = new ArrayList<>();
    int unfinishedStages;
    boolean running;
  }

  private final AppContext context;
  private final SparkSettings settings;
  private final SparkExecutors executors;
  private final SchedulerPools pools;
  private final List<DriverStage> stages = new ArrayList<>();
  private final Map<Integer, DriverJob> jobs = new HashMap<>();

  /**
   * The positions of the stages with a task that waits or runs, and of those that have finished.
   */
  private final BitSet active = new BitSet();

  private final BitSet finished = new BitSet();
  private long unfinishedTasks;
  private @Nullable String failure;

  DagScheduler(AppContext context, SparkSettings settings, SparkExecutors executors) {
    this.context = context;
    this.settings = settings;
    this.executors = executors;
    pools = new SchedulerPools(settings.conf());
    for (int index = 0; index < context.stages().count(); index++) {
      add(context.stages().get(index));
    }
  }

  /** Returns the number of tasks that wait or run. */
  long unfinishedTasks() {
    return unfinishedTasks;
  }

  boolean hasRunnableTask() {
    return pools.hasRunnableStage();
  }

  @Nullable String failure() {
    return failure;
  }

  void submit(Stage opened) {
    DriverStage stage = stages.get(opened.index());
    setRunning(job(stage), true);
    if (opened.finished()) {
      stageFinished(stage);
    } else {
      unfinishedTasks += opened.waiting();
      active.set(opened.index());
      restoreInput(stage);
    }
  }

  /** Starts the task that is next in turn, which pays for whatever the executor has yet to load. */
  Task runNext(SparkExecutor executor) {
    DriverStage next = pools.next();
    long warmUpMs =
        (executor.hasFinishedTask ? 0 : settings.warmUpMs())
            + (next.finishedOn.get(executor.id) ? 0 : next.spark.warmUpMs());
    Task task = context.run(next.stage, executor.container, warmUpMs);
    next.pool.runningTasks++;
    if (next.stage.waiting() == 0) {
      pools.setRunnable(next, false);
    }
    return task;
  }

  void taskFinished(Task task, SparkExecutor executor) {
    DriverStage stage = stages.get(task.stage().index());
    unfinishedTasks--;
    stage.pool.runningTasks--;
    if (!stage.readers.isEmpty()) {
      stage.wrote(task.index(), executor);
    }
    stage.finishedOn.set(executor.id);
    if (task.stage().unfinished() == 0) {
      active.clear(task.stage().index());
      stage.fetchFailures = 0;
      stage.readers.stream()
          .filter(reader -> active.get(reader.stage.index()))
          .forEach(this::restoreInput);
      stageFinished(stage);
    }
  }

  /** Its tasks start anew. A running stage at once repeats those whose output went with it. */
  void executorLost(SparkExecutor executor) {
    for (Task task : executor.tasks) {
      stages.get(task.stage().index()).pool.runningTasks--;
      context.kill(task);
    }
    recoverActiveStages(/* driverKnows= */ true);
  }

  /**
   * A node has left that held shuffle output and no executor, which only the tasks that read it
   * find out.
   */
  void outputLost() {
    recoverActiveStages(/* driverKnows= */ false);
  }

  private void recoverActiveStages(boolean driverKnows) {
    for (int index : active.stream().toArray()) {
      DriverStage stage = stages.get(index);
      boolean hadInput = !stage.lacksInput();
      if (driverKnows) {
        repeatLostOutput(stage);
      }
      restoreInput(stage);
      if (hadInput
          && stage.stage.waiting() > 0
          && stage.lacksInput()
          && ++stage.fetchFailures >= settings.stageAttempts()) {
        failure =
            "stage '%s' lost its shuffle input %s times, which is %s"
                .formatted(
                    stage.stage.spec().name(),
                    stage.fetchFailures,
                    ConfKey.STAGE_ATTEMPTS.property());
      }
    }
  }

  /** Repeats what was lost of the input of a stage's waiting tasks, and of that input's input. */
  private void restoreInput(DriverStage reader) {
    Deque<DriverStage> toCheck = new ArrayDeque<>(List.of(reader));
    for (DriverStage stage = toCheck.poll(); stage != null; stage = toCheck.poll()) {
      // Tasks that are running have already fetched theirs.
      boolean tasksWait = stage.stage.waiting() > 0;
      if (tasksWait) {
        stage.parents.stream().filter(this::repeatLostOutput).forEach(toCheck::add);
      }
      pools.setRunnable(stage, tasksWait && !stage.lacksInput());
    }
  }

  /** Returns whether any was lost. */
  private boolean repeatLostOutput(DriverStage stage) {
    long before = unfinishedTasks;
    for (int task = 0; task < stage.outputs.length; task++) {
      SparkExecutor writer = stage.outputs[task];
      if (writer != null && hasLostOutput(writer)) {
        stage.outputs[task] = null;
        context.repeat(stage.stage, task);
        active.set(stage.stage.index());
        unfinishedTasks++;
      }
    }
    return unfinishedTasks > before;
  }

  private boolean hasLostOutput(SparkExecutor writer) {
    return settings.shuffleKeeper() == SparkSettings.ShuffleKeeper.EXECUTOR
        ? writer.removed
        : writer.container.nodeHasLeft();
  }

  private void stageFinished(DriverStage stage) {
    if (!finished.get(stage.stage.index())) {
      finished.set(stage.stage.index());
      if (--job(stage).unfinishedStages == 0) {
        setRunning(job(stage), false);
        executors.jobEnded(context.nowMs());
      }
    }
  }

  private static void setRunning(DriverJob job, boolean running) {
    if (job.running != running) {
      job.running = running;
      job.shufflesUsed.forEach(shuffle -> shuffle.runningJobsUsingOutput += running ? 1 : -1);
    }
  }

  private DriverJob job(DriverStage stage) {
    return jobs.computeIfAbsent(stage.spark.job(), number -> new DriverJob());
  }

  private void add(Stage added) {
    var stage = new DriverStage(added, pools.named(added.spec().spark().pool()));
    stages.add(stage);
    job(stage).unfinishedStages++;
    if (settings.shuffleKeeper() == SparkSettings.ShuffleKeeper.NONE) {
      return;
    }
    List<Integer> reads = stage.spark.reads();
    for (int position : reads == null ? added.spec().after() : reads) {
      DriverStage parent = stages.get(position);
      if (reads != null || parent.spark.job() == stage.spark.job()) {
        stage.parents.add(parent);
        parent.readers.add(stage);
        job(stage).shufflesUsed.add(parent);
        job(parent).shufflesUsed.add(parent);
      }
    }
  }
}
