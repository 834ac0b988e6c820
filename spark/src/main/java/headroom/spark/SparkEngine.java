package headroom.spark;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.planner.run.RunStoppedException;
import headroom.planner.sweep.SweepEngine;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import headroom.planner.sweep.TrialThreads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.SerializationUtils;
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
    } catch (RunStoppedException stop) {
      return new TrialOutcome.Stopped(stop);
    } catch (RuntimeException failure) {
      return new TrialOutcome.Failed(failure);
    }
  }

  /** Scala throws the checked exception without declaring it. */
  private static TrialReply collect(JavaSparkContext spark, TrialTask task) throws SparkException {
    // As bytes, because Kryo, which spark.serializer may select, cannot serialise records.
    List<byte[]> replies =
        spark
            .parallelize(List.of(SerializationUtils.serialize(task)), 1)
            .map(bytes -> SerializationUtils.serialize(read(TrialTask.class, bytes).run()))
            .collect();
    return read(TrialReply.class, replies.get(0));
  }

  /** The stream must be opened in this jar, for it finds classes through its caller's loader. */
  private static <T> T read(Class<T> type, byte[] bytes) {
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("the driver and the executor run the same jar", e);
    }
  }
}
