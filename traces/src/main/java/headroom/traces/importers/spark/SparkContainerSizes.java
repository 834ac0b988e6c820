package headroom.traces.importers.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.SettingTree;
import headroom.engine.spec.Size;
import headroom.traces.importers.Apps;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import headroom.traces.importers.text.TraceRecord;
import headroom.traces.io.InputLimits;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;

/**
 * The containers that Spark asked for. It restates the rules of the log's release and cluster
 * manager as the properties that give the same sizes on YARN today.
 */
final class SparkContainerSizes {
  private static final String DRIVER = "spark.driver.";
  private static final String EXECUTOR = "spark.executor.";
  private static final String CLIENT_MASTER = "spark.yarn.am.";

  private static final double EMR_OVERHEAD_FACTOR = 0.1875;
  private static final String EMR_FACTOR_KEY = "spark.yarn.executor.memoryOverheadFactor";

  /** What a resource profile names besides resource types. */
  private static final Set<String> STANDARD_REQUESTS =
      Set.of("cores", "memory", "memoryOverhead", "pyspark.memory", "offHeap");

  private final SparkLogAttempt attempt;
  private final SparkProperties conf;
  private final Trace trace;
  private final boolean onMesos;
  private final Map<Long, Size> byProfile = new HashMap<>();
  private final Map<String, String> properties = new TreeMap<>();
  private final boolean masterIsDriver;
  private final SparkContainers containers;

  SparkContainerSizes(SparkLogAttempt attempt, Trace trace) {
    this.attempt = attempt;
    this.trace = trace;
    conf = attempt.conf();
    onMesos = conf.masterIs("mesos");
    masterIsDriver = masterIsDriver();
    restateMaster();
    restateExecutor();
    containers = new SparkContainers(AppConf.of(properties, attempt.location));
  }

  boolean masterIsOnCluster() {
    return masterIsDriver || !(onMesos || conf.isOn("spark.yarn.unmanagedAM.enabled"));
  }

  boolean driverIsOnClient() {
    return !masterIsDriver;
  }

  Size master() {
    if (!masterIsOnCluster()) {
      trace.assume(
          "applications whose master ran outside the cluster got the smallest container for it");
      return Size.of(1, 1);
    }
    Map<String, String> resources =
        conf.amounts(masterIsDriver ? "spark.yarn.driver.resource." : CLIENT_MASTER + "resource.");
    // Spark gives the driver's devices to the master even where the driver runs on a client.
    resources.putAll(devices(DRIVER));
    return size((double) containers.masterMb(), containers.masterCores(), resources);
  }

  Size executor(LoggedExecutor executor) {
    Size size = byProfile.computeIfAbsent(executor.profile, this::executor);
    Size cores = ImportLimits.size(1, (double) executor.cores, 0, attempt.location);
    return new Size(size.memoryMb(), cores.milliVcores(), size.milliOthers());
  }

  /** Returns the properties that give the master, and executors of the default profile's size. */
  Map<String, String> properties(Size executor) {
    Map<String, String> all = new TreeMap<>(properties);
    all.put(ConfKey.EXECUTOR_CORES.property(), Long.toString(executor.milliVcores() / Size.MILLI));
    executor
        .milliOthers()
        .forEach(
            (type, amount) ->
                all.put(SparkContainers.amountKey(type), Long.toString(amount / Size.MILLI)));
    return all;
  }

  private boolean masterIsDriver() {
    String mode =
        conf.values().text("spark.submit.deployMode", conf.values().text("spark.master", ""));
    // Only in cluster mode does a log name its attempt. Mesos's dispatcher starts a "client".
    return conf.masterIs("local")
        || mode.endsWith("cluster")
        || conf.values().has("spark.mesos.driver.frameworkId")
        || (!mode.endsWith("client") && !attempt.attemptId.isEmpty());
  }

  private void restateMaster() {
    String role = masterIsDriver ? DRIVER : CLIENT_MASTER;
    properties.put(ConfKey.DEPLOY_MODE.property(), masterIsDriver ? "cluster" : "client");
    restateMemory(role + "memory", role + "memory");
    restateOverhead(role);
    if (conf.values().has(role + "cores")) {
      Size cores =
          ImportLimits.size(1, conf.values().number(role + "cores", 1), 0, attempt.location);
      properties.put(role + "cores", Long.toString(cores.milliVcores() / Size.MILLI));
    }
  }

  private void restateExecutor() {
    String heapKey = ConfKey.EXECUTOR_MEMORY.property();
    if ((onMesos || conf.masterIs("spark:")) && conf.values().has(heapKey)) {
      putMb(heapKey, conf.bytesAsMb(heapKey, 0));
    } else {
      restateMemory(heapKey, heapKey);
    }
    restateOverhead(EXECUTOR);
    if (!onMesos && conf.since(2, 4) && conf.isOn(ConfKey.PYTHON.property())) {
      properties.put(ConfKey.PYTHON.property(), "true");
      restateMemory(ConfKey.PYSPARK_MEMORY.property(), ConfKey.PYSPARK_MEMORY.property());
    }
    if (!onMesos && conf.since(3, 0) && conf.isOn(ConfKey.OFF_HEAP.property())) {
      properties.put(ConfKey.OFF_HEAP.property(), "true");
      putMb(ConfKey.OFF_HEAP_SIZE.property(), conf.bytesAsMb(ConfKey.OFF_HEAP_SIZE.property(), 0));
    }
  }

  private void restateOverhead(String role) {
    String byManager =
        role.equals(CLIENT_MASTER)
            ? role
            : role.replace("spark.", onMesos ? "spark.mesos." : "spark.yarn.");
    // Under YARN the longer name is the one from before Spark 2.3.
    String source = onMesos || !conf.values().has(role + "memoryOverhead") ? byManager : role;
    restateMemory(role + "memoryOverhead", source + "memoryOverhead");
    if (role.equals(CLIENT_MASTER) || properties.containsKey(role + "memoryOverhead")) {
      return;
    }
    if (conf.since(4, 0)) {
      restateMemory(role + "minMemoryOverhead", role + "minMemoryOverhead");
    }
    overheadFactor(role)
        .ifPresent(
            factor -> properties.put(role + "memoryOverheadFactor", Double.toString(factor)));
  }

  private OptionalDouble overheadFactor(String role) {
    boolean isYarnExecutor = role.equals(EXECUTOR) && !onMesos;
    if (isYarnExecutor && conf.values().has(EMR_FACTOR_KEY)) {
      return OptionalDouble.of(conf.values().number(EMR_FACTOR_KEY, 0));
    }
    String key = role + "memoryOverheadFactor";
    if (conf.since(3, 3) && conf.values().has(key)) {
      return OptionalDouble.of(conf.values().number(key, 0));
    }
    if (isYarnExecutor && conf.masterIs("yarn") && conf.version().contains("-amzn")) {
      trace.assume("sizes of executors on EMR have its default overhead, 18.75% of the heap");
      return OptionalDouble.of(EMR_OVERHEAD_FACTOR);
    }
    return OptionalDouble.empty();
  }

  private void restateMemory(String key, String loggedKey) {
    if (conf.values().has(loggedKey)) {
      putMb(key, conf.mb(loggedKey, 0));
    }
  }

  private void putMb(String key, double mb) {
    long checkedMb =
        ImportLimits.check(mb, InputLimits.MEMORY_MB, key + " in MiB", attempt.location);
    properties.put(key, (key.endsWith(".memory") ? Math.max(1, checkedMb) : checkedMb) + "m");
  }

  /** Mirrors {@code ResourceProfile.getResourcesForClusterManager}, but for the cores. */
  private Size executor(long profileId) {
    // The default profile repeats the properties, also those that do not apply.
    TraceRecord none = TraceRecord.empty(attempt.location);
    boolean isDefault = onMesos || profileId == 0;
    TraceRecord profile = isDefault ? none : attempt.profiles.getOrDefault(profileId, none);
    // A profile with a heap of its own keeps the overhead of the default heap.
    double memoryMb =
        amount(profile, "memory", containers.heapMb())
            + amount(profile, "memoryOverhead", containers.overheadMb());
    if (properties.containsKey(ConfKey.PYTHON.property())) {
      memoryMb += amount(profile, "pyspark.memory", containers.pysparkMb());
    }
    if (properties.containsKey(ConfKey.OFF_HEAP.property())) {
      memoryMb += amount(profile, "offHeap", containers.offHeapMb());
    }
    return size(memoryMb, 1, isDefault ? defaultResources() : resources(profile));
  }

  private Map<String, String> defaultResources() {
    Map<String, String> resources =
        onMesos ? new TreeMap<>() : conf.amounts(ConfKey.EXECUTOR_RESOURCE);
    resources.putAll(devices(EXECUTOR));
    return resources;
  }

  /** Of Spark's own resources, only GPUs and FPGAs are asked of YARN. */
  private Map<String, String> devices(String role) {
    Map<String, String> devices = new TreeMap<>();
    conf.amounts(role + "resource.")
        .forEach(
            (name, amount) -> {
              if (name.equals("gpu") || name.equals("fpga")) {
                devices.put(yarnName(name), amount);
              }
            });
    return devices;
  }

  /** A profile asks for all that it names, and for none of the default profile's resources. */
  private Map<String, String> resources(TraceRecord profile) {
    Map<String, String> resources = new TreeMap<>();
    for (SettingTree request : profile.tree().children()) {
      if (!STANDARD_REQUESTS.contains(request.name())) {
        resources.put(yarnName(request.name()), new TraceRecord(request).text("Amount", "0"));
      }
    }
    return resources;
  }

  private String yarnName(String resource) {
    return switch (resource) {
      case "gpu" -> conf.values().text("spark.yarn.resourceGpuDeviceName", Apps.GPU);
      case "fpga" -> conf.values().text("spark.yarn.resourceFpgaDeviceName", "yarn.io/fpga");
      default -> resource;
    };
  }

  private Size size(double memoryMb, double cores, Map<String, String> resources) {
    return ImportLimits.size(memoryMb, cores, Apps.amounts(resources, trace), attempt.location);
  }

  private static double amount(TraceRecord profile, String resource, long fallbackMb) {
    return profile.object(resource).number("Amount", (double) fallbackMb);
  }
}
