package headroom.traces.importers.mapreduce;

import headroom.engine.conf.ConfKey;
import headroom.engine.input.Location;
import headroom.engine.spec.Size;
import headroom.traces.importers.Apps;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a MapReduce job's configuration asks of YARN: sizes, labels, a priority and when. */
final class JobProperties {
  private static final Pattern SHARE = Pattern.compile("(0?\\.\\d{1,20}|[01](\\.0{0,20})?)[fF]?");
  private static final Pattern WHOLE = Pattern.compile("-1|\\d{1,9}");

  /** The properties that the model of its master reads, with the values that it takes. */
  private static final Map<String, Pattern> MODELLED =
      Map.of(
          ConfKey.SLOW_START.property(), SHARE,
          ConfKey.RAMP_UP_LIMIT.property(), SHARE,
          ConfKey.REDUCE_PREEMPTION_LIMIT.property(), SHARE,
          ConfKey.REDUCE_PREEMPTION_DELAY.property(), WHOLE,
          ConfKey.UNCONDITIONAL_PREEMPTION_DELAY.property(), WHOLE,
          ConfKey.RUNNING_MAPS.property(), WHOLE,
          ConfKey.RUNNING_REDUCES.property(), WHOLE,
          ConfKey.MAPREDUCE_HEARTBEAT.property(), Pattern.compile("\\d{1,9}"));

  /** The properties that are kept. Others may hold secrets. */
  static final Predicate<String> KEYS =
      Pattern.compile(
              "mapreduce\\.(map|reduce)\\.(memory\\.mb|cpu\\.vcores|java\\.opts|resource\\..+)"
                  + "|mapreduce\\.admin\\.(map|reduce)\\.child\\.java\\.opts|mapred\\.child\\.java\\.opts"
                  + "|mapreduce\\.(job|job\\.am|map|reduce)\\.node-label-expression"
                  + "|mapreduce\\.job\\.(priority|heap\\.memory-mb\\.ratio)"
                  + "|yarn\\.app\\.mapreduce\\.am\\.resource\\..+")
          .asMatchPredicate()
          .or(MODELLED::containsKey);

  private static final Pattern HEAP = Pattern.compile("(?<!\\S)-Xmx(\\d{1,18})([kKmMgG]?)(?!\\S)");
  private static final Pattern MEMORY = Pattern.compile("(\\d{1,18}) ?(?:([kKMGTP])(i?))?");
  private static final double MIB = 1 << 20;
  private static final float HEAP_RATIO = 0.8f;
  static final long DEFAULT_TASK_MB = 1024;
  private static final long DEFAULT_MASTER_MB = 1536;

  /** Each name stands for its position. */
  private static final List<String> PRIORITIES =
      List.of("DEFAULT", "VERY_LOW", "LOW", "NORMAL", "HIGH", "VERY_HIGH");

  private final Map<String, String> values = new HashMap<>();
  private final Location location;

  /**
   * Whether these are from a job's _conf.xml. A Rumen trace may have some, or those of Hadoop 1.
   */
  boolean fromConfigurationFile;

  JobProperties(Location location) {
    this.location = location;
  }

  void set(String name, String value) {
    if (KEYS.test(name)) {
      values.put(name, value.strip());
    }
  }

  /**
   * Returns whether they tell how many vcores the job asked for, if only by leaving the default.
   */
  boolean tellVcores() {
    return fromConfigurationFile
        || values.keySet().stream().anyMatch(key -> key.endsWith("vcores"));
  }

  /** Returns the properties for the application's {@code conf}. */
  Map<String, String> modelled(Trace trace) {
    Map<String, String> conf = new TreeMap<>(values);
    conf.keySet().retainAll(MODELLED.keySet());
    for (String name : List.copyOf(conf.keySet())) {
      if (!Objects.requireNonNull(MODELLED.get(name)).matcher(conf.get(name)).matches()) {
        conf.remove(name);
        trace.assume("jobs whose " + name + " is out of range or no number got the default");
      }
    }
    return conf;
  }

  /** Mirrors {@code YARNRunner.generateResourceRequests}. */
  Size master(Trace trace) {
    Map<String, String> resources = resources("yarn.app.mapreduce.am.resource.");
    double memoryMb = takeMemoryMb(resources, positive(resources.remove("mb"), 0));
    if (memoryMb == 0) {
      memoryMb = assumedMb(trace, "masters", "am-memory", DEFAULT_MASTER_MB);
    }
    return size(memoryMb, positive(resources.remove("cpu-vcores"), 1), resources, trace);
  }

  /**
   * Mirrors {@code TaskAttemptImpl.populateResourceCapability}.
   *
   * @param type "map" or "reduce"
   * @param hintMb a size from Hadoop 1, which may be that of the heap
   */
  Size task(String type, long hintMb, Trace trace) {
    String prefix = "mapreduce." + type + ".";
    Map<String, String> resources = resources(prefix + "resource.");
    double memoryMb = takeMemoryMb(resources, positive(values.get(prefix + "memory.mb"), 0));
    if (memoryMb == 0 && (fromConfigurationFile || values.containsKey(prefix + "memory.mb"))) {
      memoryMb = memoryMbForHeap(type);
    }
    if (memoryMb == 0) {
      memoryMb =
          hintMb > DEFAULT_TASK_MB
              ? (double) hintMb
              : assumedMb(trace, "stages", "task-memory", DEFAULT_TASK_MB);
    }
    return size(memoryMb, positive(values.get(prefix + "cpu.vcores"), 1), resources, trace);
  }

  /** Returns the label of "map", "reduce" or "job.am", which is the job's unless it has its own. */
  @Nullable String label(String type) {
    String label =
        values.getOrDefault(
            "mapreduce." + type + ".node-label-expression",
            values.getOrDefault("mapreduce.job.node-label-expression", ""));
    return label.isEmpty() ? null : label;
  }

  long priority() {
    String priority = values.getOrDefault("mapreduce.job.priority", "");
    return priority.matches("-?\\d{1,9}")
        ? Long.parseLong(priority)
        : Math.max(0, PRIORITIES.indexOf(priority));
  }

  /** Mirrors {@code JobConf.getMemoryRequired}, which divides as floats. Without a heap, 0. */
  private double memoryMbForHeap(String type) {
    String options =
        values.getOrDefault("mapreduce.admin." + type + ".child.java.opts", "")
            + " "
            + values.getOrDefault(
                "mapreduce." + type + ".java.opts",
                values.getOrDefault("mapred.child.java.opts", ""));
    double heapMb = 0;
    for (Matcher heap = HEAP.matcher(options); heap.find(); ) { // The last one counts.
      heapMb = Math.floor(bytes(heap.group(1), heap.group(2), 1024) / MIB);
    }
    float ratio = (float) positive(values.get("mapreduce.job.heap.memory-mb.ratio"), HEAP_RATIO);
    return Math.ceil((float) heapMb / ratio);
  }

  private Map<String, String> resources(String prefix) {
    Map<String, String> resources = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            resources.put(key.substring(prefix.length()), value);
          }
        });
    return resources;
  }

  /** Removes the memory from requested resources. It wins over the older property. */
  private static double takeMemoryMb(Map<String, String> resources, double fallbackMb) {
    double memoryMb = fallbackMb;
    for (String name : List.of("memory", "memory-mb")) {
      Matcher amount = MEMORY.matcher(resources.getOrDefault(name, ""));
      resources.remove(name);
      if (amount.matches() && amount.group(2) == null) {
        memoryMb = Double.parseDouble(amount.group(1));
      } else if (amount.matches()) {
        // In YARN's units, G is 1000³ bytes and Gi is 1024³.
        int base = amount.group(3).isEmpty() ? 1000 : 1024;
        memoryMb = Math.floor(bytes(amount.group(1), amount.group(2), base) / MIB);
      }
    }
    return memoryMb;
  }

  private Size size(double memoryMb, double vcores, Map<String, String> resources, Trace trace) {
    double requestedVcores = positive(resources.remove("vcores"), vcores);
    return ImportLimits.size(memoryMb, requestedVcores, Apps.amounts(resources, trace), location);
  }

  private static double bytes(String number, String prefix, int base) {
    int power = prefix.isEmpty() ? 0 : 1 + "KMGTP".indexOf(Character.toUpperCase(prefix.charAt(0)));
    return Double.parseDouble(number) * Math.pow(base, power);
  }

  private static double assumedMb(Trace trace, String what, String option, long defaultMb) {
    long mb = trace.options().memoryMb(option, defaultMb);
    trace.assume(
        what + " whose job's configuration gives no size got " + mb + " MiB (--" + option + ")");
    return (double) mb;
  }

  private static double positive(@Nullable String text, double fallback) {
    boolean isNumber = text != null && text.matches("\\d{0,10}\\.?\\d{1,10}");
    double value = isNumber ? Double.parseDouble(text) : 0;
    return value > 0 ? value : fallback;
  }
}
