package headroom.engine.conf;

import headroom.engine.input.Setting;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The containers that Spark asks of YARN, and the memory that its tasks have in them. */
public final class SparkContainers {
  /** The value of an application's {@code framework}. */
  public static final String FRAMEWORK = "spark";

  public static final String GPU = "yarn.io/gpu";

  /** Under YARN, user code waits this long at most for this share of its first executors. */
  public static final double REGISTERED_RATIO = 0.8;

  public static final long REGISTERED_WAIT_MS = 30_000;

  private static final int FIXED_EXECUTORS = 2;
  private static final long HEAP_MB = 1024;
  private static final long CLIENT_MASTER_HEAP_MB = 512;
  private static final long LEAST_OVERHEAD_MB = 384;
  private static final double OVERHEAD_FACTOR = 0.1;
  private static final int LARGEST_FACTOR = 100;
  private static final long RESERVED_HEAP_MB = 300;
  private static final double MEMORY_FRACTION = 0.6;

  private final AppConf conf;

  public SparkContainers(AppConf conf) {
    this.conf = conf;
  }

  /** Returns whether an application runs its tasks in executors under YARN. */
  public static boolean hasExecutors(AppSpec app) {
    return AppFramework.onYarn(app) == AppFramework.SPARK;
  }

  /** Returns an application with the master that its properties ask for, if it has executors. */
  public static AppSpec withOwnMaster(AppSpec app) {
    if (!hasExecutors(app)) {
      return app;
    }
    MasterSpec stated = app.master();
    Size size = new SparkContainers(AppConf.of(app)).master();
    return app.withWork(new MasterSpec(size, stated.label(), stated.minDurationMs()), app.stages());
  }

  /** Returns the property that gives each executor an amount of a resource type. */
  public static String amountKey(String type) {
    return type.equals(GPU)
        ? ConfKey.EXECUTOR_GPUS.property()
        : ConfKey.EXECUTOR_RESOURCE + type + ".amount";
  }

  /** Returns whether the master is the driver. */
  public boolean clusterMode() {
    return conf.choice(ConfKey.DEPLOY_MODE, "client", "cluster").equals("cluster");
  }

  /** Mirrors Spark's {@code yarn.Client}. */
  public long masterMb() {
    if (clusterMode()) {
      long heapMb = conf.memoryMb(ConfKey.DRIVER_MEMORY, 1, HEAP_MB);
      return heapMb
          + conf.memoryMb(
              ConfKey.DRIVER_OVERHEAD,
              0,
              overheadMb(heapMb, ConfKey.DRIVER_OVERHEAD_FACTOR, ConfKey.DRIVER_LEAST_OVERHEAD));
    }
    long heapMb = conf.memoryMb(ConfKey.AM_MEMORY, 1, CLIENT_MASTER_HEAP_MB);
    return heapMb + conf.memoryMb(ConfKey.AM_OVERHEAD, 0, Math.max(LEAST_OVERHEAD_MB, heapMb / 10));
  }

  public int masterCores() {
    return conf.count(clusterMode() ? ConfKey.DRIVER_CORES : ConfKey.AM_CORES, 1, 1);
  }

  public Size master() {
    return Size.of(masterMb(), masterCores());
  }

  /** Returns the share of an executor that falls to a task of so many cores. */
  public Size slot(long taskCores) {
    Size executor = executor();
    long slots = Math.max(1, slots(executor.milliVcores() / Size.MILLI, taskCores));
    return new Size(Math.max(1, executor.memoryMb() / slots), taskCores * Size.MILLI, Map.of());
  }

  /** Mirrors {@code ResourceProfile.getResourcesForClusterManager}. */
  public Size executor() {
    Map<String, Long> milliOthers = new TreeMap<>();
    milliOthers.put(GPU, (long) conf.count(ConfKey.EXECUTOR_GPUS, 0, 0) * Size.MILLI);
    for (Setting amount : conf.startingWith(ConfKey.EXECUTOR_RESOURCE)) {
      String type = amount.name().substring(ConfKey.EXECUTOR_RESOURCE.length());
      milliOthers.put(
          type.replaceFirst("\\.amount$", ""), (long) AppConf.count(amount, 0) * Size.MILLI);
    }
    milliOthers.values().removeIf(amount -> amount == 0);
    return new Size(
        heapMb() + overheadMb() + offHeapMb() + pysparkMb(),
        (long) conf.count(ConfKey.EXECUTOR_CORES, 1, 1) * Size.MILLI,
        milliOthers);
  }

  /** Returns how many executors it asks for at first. */
  public int initialExecutors() {
    if (!conf.flag(ConfKey.DYNAMIC, false)) {
      return conf.count(ConfKey.EXECUTOR_INSTANCES, 0, FIXED_EXECUTORS);
    }
    return Stream.of(ConfKey.MIN_EXECUTORS, ConfKey.INITIAL_EXECUTORS, ConfKey.EXECUTOR_INSTANCES)
        .mapToInt(key -> conf.count(key, 0, 0))
        .reduce(0, Math::max);
  }

  /** Returns how many tasks of so many cores an executor runs at once, as far as its GPUs allow. */
  public long slots(long cores, long taskCores) {
    return Math.min(cores / taskCores, gpuSlots());
  }

  public int gpuSlots() {
    double taskGpus = conf.number(ConfKey.TASK_GPUS, ConfKey.MOST_TASK_GPUS, 0);
    return taskGpus == 0
        ? AppConf.UNBOUNDED
        : (int) (conf.count(ConfKey.EXECUTOR_GPUS, 0, 0) / taskGpus);
  }

  public long heapMb() {
    return conf.memoryMb(ConfKey.EXECUTOR_MEMORY, 1, HEAP_MB);
  }

  public long overheadMb() {
    return overheadMb(heapMb());
  }

  public long overheadMb(long heapMb) {
    return conf.memoryMb(
        ConfKey.MEMORY_OVERHEAD,
        0,
        overheadMb(heapMb, ConfKey.OVERHEAD_FACTOR, ConfKey.LEAST_OVERHEAD));
  }

  public long offHeapMb() {
    return conf.flag(ConfKey.OFF_HEAP, false) ? conf.bytesAsMb(ConfKey.OFF_HEAP_SIZE, 0, 0) : 0;
  }

  public long pysparkMb() {
    return conf.flag(ConfKey.PYTHON, false) ? conf.memoryMb(ConfKey.PYSPARK_MEMORY, 0, 0) : 0;
  }

  /**
   * Returns what an executor has for its tasks and its cache. Mirrors {@code UnifiedMemoryManager}.
   */
  public long unifiedMemoryMb() {
    return (long) (MEMORY_FRACTION * (double) Math.max(0, heapMb() - RESERVED_HEAP_MB))
        + offHeapMb();
  }

  private long overheadMb(long heapMb, ConfKey factor, ConfKey least) {
    return Math.max(
        conf.memoryMb(least, 0, LEAST_OVERHEAD_MB),
        (long) (conf.number(factor, LARGEST_FACTOR, OVERHEAD_FACTOR) * (double) heapMb));
  }
}
