package headroom.models.apps.spark;

import headroom.engine.spec.SparkStage;
import headroom.engine.work.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the driver keeps about one stage. */
final class DriverStage {
  static final Comparator<DriverStage> FIFO =
      Comparator.<DriverStage>comparingInt(each -> each.spark.job())
          .thenComparingInt(each -> each.stage.index());

  final Stage stage;
  final SparkStage spark;
  final SchedulerPools.SchedulerPool pool;

  /** The stages whose shuffle output it reads, and those that read its own. */
  final List<DriverStage> parents = new ArrayList<>(0);

  final List<DriverStage> readers = new ArrayList<>(0);

  /** The ids of the executors that have finished one of its tasks. */
  final BitSet finishedOn = new BitSet(0);

  /** By task: who has its shuffle output. It is empty until the first has. */
  @Nullable SparkExecutor[] outputs = {};

  int runningJobsUsingOutput;
  int fetchFailures;

  DriverStage(Stage stage, SchedulerPools.SchedulerPool pool) {
    this.stage = stage;
    this.pool = pool;
    spark = stage.spec().spark();
  }

  /** Returns whether some of its input is being written again. */
  boolean lacksInput() {
    return parents.stream().anyMatch(parent -> parent.stage.unfinished() > 0);
  }

  void wrote(int task, SparkExecutor executor) {
    if (outputs.length == 0) {
      outputs = new SparkExecutor[stage.spec().durations().count()];
    }
    outputs[task] = executor;
    if (!finishedOn.get(executor.id)) {
      executor.wroteFor.add(this);
    }
  }
}
