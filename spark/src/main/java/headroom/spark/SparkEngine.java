package headroom.spark;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.planner.sweep.SweepEngine;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import headroom.planner.sweep.TrialThreads;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs each trial of a sweep as a Spark job. */
public final class SparkEngine implements SweepEngine {
  /** Each job in flight holds one of the driver's threads. */
  private static final int MOST_JOBS_AT_ONCE = 1000;

  private final SentFiles sent = new SentFiles();

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public void run(List<Trial> trials, BiConsumer<Integer, TrialOutcome> ended) {
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate());
    TrialThreads.run(MOST_JOBS_AT_ONCE, trials, trial -> outcome(spark, trial), ended);
  }

  @Override
  public void close() {
    sent.close();
  }

  private TrialOutcome outcome(JavaSparkContext spark, Trial trial) {
    try {
      TrialTask task = TrialTask.of(trial, file -> sent.send(spark, file));
      return new TrialOutcome.Done(collect(spark, task).unpack(trial.folder()));
    } catch (SparkException gaveUp) {
      return new TrialOutcome.Failed(
          new InputException(
              Location.of("--engine"),
              "Spark gave up on this run: "
                  + String.valueOf(gaveUp.getMessage()).lines().findFirst().orElse(""),
              "see the executors' logs; they need Java 17 or newer, and may need more --executor-memory"));
    } catch (RuntimeException failure) {
      return new TrialOutcome.Failed(failure);
    }
  }

  /** Scala throws the checked exception without declaring it. */
  private static Reply collect(JavaSparkContext spark, TrialTask task) throws SparkException {
    return spark.parallelize(List.of(task), 1).map(TrialTask::run).collect().get(0);
  }
}
