package headroom.models.apps.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Decides which stage gets a free slot. Under FIFO all stages are in one pool. */
final class SchedulerPools {
  /** Stages that share slots in order of job, then of stage. */
  static final class SchedulerPool {
    private final String name;
    private final NavigableSet<DriverStage> runnable = new TreeSet<>(DriverStage.FIFO);
    private int weight = 1;
    private int minShare;
    int runningTasks;

    private SchedulerPool(String name) {
      this.name = name;
    }

    private boolean isNeedy() {
      return runningTasks < minShare;
    }

    private double share() {
      return (double) runningTasks / (isNeedy() ? minShare : weight);
    }
  }

  /** Mirrors {@code FairSchedulingAlgorithm}. */
  private static final Comparator<SchedulerPool> FAIR =
      Comparator.comparing((SchedulerPool pool) -> !pool.isNeedy())
          .thenComparingDouble(SchedulerPool::share)
          .thenComparing(pool -> pool.name);

  private final boolean fair;
  private final Map<String, SchedulerPool> byName = new HashMap<>();
  private final List<SchedulerPool> withRunnableStage = new ArrayList<>();

  SchedulerPools(AppConf conf) {
    fair = conf.choice(ConfKey.SCHEDULER_MODE, "FIFO", "FAIR").equals("FAIR");
    for (Setting setting : conf.startingWith(ConfKey.POOL)) {
      String key = setting.name().substring(ConfKey.POOL.length());
      SchedulerPool pool = named(key.substring(0, Math.max(0, key.lastIndexOf('.'))));
      if (key.endsWith(".weight")) {
        pool.weight = AppConf.count(setting, 1);
      } else if (key.endsWith(".minShare")) {
        pool.minShare = AppConf.count(setting, 0);
      }
    }
  }

  SchedulerPool named(String name) {
    return byName.computeIfAbsent(fair ? name : "", SchedulerPool::new);
  }

  void setRunnable(DriverStage stage, boolean runnable) {
    SchedulerPool pool = stage.pool;
    if (runnable && pool.runnable.add(stage) && pool.runnable.size() == 1) {
      withRunnableStage.add(pool);
    } else if (!runnable && pool.runnable.remove(stage) && pool.runnable.isEmpty()) {
      withRunnableStage.remove(pool);
    }
  }

  boolean hasRunnableStage() {
    return !withRunnableStage.isEmpty();
  }

  /** Returns the runnable stage that is served next. There must be one. */
  DriverStage next() {
    SchedulerPool first =
        withRunnableStage.size() == 1
            ? withRunnableStage.get(0)
            : Collections.min(withRunnableStage, FAIR);
    return first.runnable.first();
  }
}
