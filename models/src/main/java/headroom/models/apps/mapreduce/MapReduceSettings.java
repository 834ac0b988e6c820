package headroom.models.apps.mapreduce;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.InputException;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import java.util.List;

/**
 * How a MapReduce job asks for containers. The shares are floats, as in Hadoop.
 *
 * @param slowStart the share of the maps that must have finished before a reduce is asked for
 * @param rampUpLimit the share of the job's resources that reduces may take while maps wait
 * @param preemptionLimit the share of them that one preemption of reduces frees
 * @param preemptionDelayMs how long a map for which there is no headroom waits before it preempts
 * @param unconditionalDelayMs how long it waits whatever the headroom; negative for ever
 * @param shutdownMs how long the master stays after the last task, to commit and clean up
 */
public record MapReduceSettings(
    Size mapSize,
    Size reduceSize,
    float slowStart,
    float rampUpLimit,
    float preemptionLimit,
    long preemptionDelayMs,
    long unconditionalDelayMs,
    int mostRunningMaps,
    int mostRunningReduces,
    long heartbeatMs,
    long shutdownMs) {

  private static final Size NO_STAGE = Size.of(0, 0);

  /** Reads and checks the settings of a job that has at least its stage of maps. */
  public static MapReduceSettings of(AppSpec app, Warnings warnings) {
    List<StageSpec> stages = app.stages();
    if (stages.size() > 2) {
      throw new InputException(
          app.location(),
          "the MapReduce job '" + app.id() + "' has " + stages.size() + " stages",
          "list its maps and then its reduces, or set \"framework\" to tez or tasks");
    }
    AppConf conf = AppConf.of(app);
    Size mapSize = stages.get(0).size();
    Size reduceSize = stages.size() > 1 ? stages.get(1).size() : NO_STAGE;
    MapReduceSettings settings = read(conf, mapSize, reduceSize);
    if (app.recorded() != null
        && (settings.mapSize.memoryMb() < mapSize.memoryMb()
            || settings.reduceSize.memoryMb() < reduceSize.memoryMb())) {
      warnings.add(
          Warning.beyondHistory(
              app.location(),
              "MapReduce tasks get less memory than they ran with, so they may spill or fail; add"
                  + " a run with these settings"));
    }
    if (settings.slowStart > (float) conf.number(ConfKey.RECORDED_SLOW_START, 1, 1)) {
      warnings.add(
          Warning.beyondHistory(
              app.location(),
              "reduces copied while maps still ran, so with a later slow start they may take longer"
                  + " than shown; add a run with this setting"));
    }
    return settings;
  }

  /** Throws if a value is wrong. */
  public static void check(AppConf conf) {
    read(conf, NO_STAGE, NO_STAGE);
  }

  private static MapReduceSettings read(AppConf conf, Size mapSize, Size reduceSize) {
    return new MapReduceSettings(
        conf.size(ConfKey.MAP_MEMORY, ConfKey.MAP_VCORES, mapSize),
        conf.size(ConfKey.REDUCE_MEMORY, ConfKey.REDUCE_VCORES, reduceSize),
        (float) conf.number(ConfKey.SLOW_START, 1, 0.05),
        (float) conf.number(ConfKey.RAMP_UP_LIMIT, 1, 0.5),
        (float) conf.number(ConfKey.REDUCE_PREEMPTION_LIMIT, 1, 0.5),
        conf.signedMs(ConfKey.REDUCE_PREEMPTION_DELAY, 0),
        conf.signedMs(ConfKey.UNCONDITIONAL_PREEMPTION_DELAY, 300_000),
        limit(conf, ConfKey.RUNNING_MAPS),
        limit(conf, ConfKey.RUNNING_REDUCES),
        Math.max(1, conf.intervalMs(ConfKey.MAPREDUCE_HEARTBEAT, 1000)),
        conf.timeoutMs(ConfKey.MAPREDUCE_SHUTDOWN, 0));
  }

  private static int limit(AppConf conf, ConfKey key) {
    int limit = conf.count(key, -1, 0);
    return limit > 0 ? limit : AppConf.UNBOUNDED;
  }
}
