package headroom.engine.spec;

import headroom.engine.api.Api;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Spark's driver knows of a stage beyond its tasks.
 *
 * @param job lower jobs are served first
 * @param reads the positions of the stages whose shuffle output it reads; null for those of its own
 *     job that it waits for
 * @param warmUpMs how much longer a task takes on an executor that has finished none of this stage
 * @param caches whether its tasks leave cached blocks on their executors
 */
@Api
public record SparkStage(
    int job, String pool, @Nullable List<Integer> reads, long warmUpMs, boolean caches) {
  public static final SparkStage DEFAULT = new SparkStage(0, "default", null, 0, false);
}
