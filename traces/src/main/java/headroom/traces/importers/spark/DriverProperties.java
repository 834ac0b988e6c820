package headroom.traces.importers.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.InputException;
import headroom.engine.input.Settings;
import headroom.traces.importers.Trace;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The properties of a log by which its driver got and used executors, as an application's conf. */
final class DriverProperties {
  /** How each is read, so that no text but a number or a known word reaches the workload. */
  private static final Map<ConfKey, BiFunction<AppConf, ConfKey, Object>> READERS = readers();

  private static final Set<String> COPIED =
      READERS.keySet().stream().map(ConfKey::property).collect(Collectors.toUnmodifiableSet());

  private DriverProperties() {}

  static boolean isCopied(String property) {
    return COPIED.contains(property);
  }

  /** Returns those that the log sets, and what its executors show where it sets none. */
  static Map<String, String> of(SparkLogAttempt attempt, Trace trace) {
    SparkProperties logged = attempt.conf();
    Map<String, String> conf = new TreeMap<>();
    READERS.forEach(
        (key, reader) -> {
          if (logged.values().has(key.property())) {
            Settings alone = Settings.of(List.of(logged.values().setting(key.property())));
            try {
              conf.put(
                  key.property(), reader.apply(new AppConf(alone, Settings.NONE), key).toString());
            } catch (InputException unreadable) {
              trace.drop("values of " + key.property() + " that cannot be read");
            }
          }
        });
    // Under Mesos these two say that the number of executors holds, and that shuffles can be lost.
    conf.put(ConfKey.MASTER_URL.property(), "yarn");
    conf.putIfAbsent(ConfKey.SHUFFLE_SERVICE.property(), "false");
    if (!logged.masterIs("yarn") && !logged.masterIs("k8s")) {
      conf.putIfAbsent(ConfKey.REGISTERED_RATIO.property(), "0");
    }
    if (!logged.isOn(ConfKey.DYNAMIC.property())) {
      // A program can ask for more executors than it was submitted with.
      conf.merge(
          ConfKey.EXECUTOR_INSTANCES.property(),
          Integer.toString(LoggedExecutor.mostAtOnce(attempt.executors.values())),
          (set, seen) -> Integer.parseInt(set) >= Integer.parseInt(seen) ? set : seen);
    }
    return conf;
  }

  static String time(long ms) {
    return ms + "ms";
  }

  private static Map<ConfKey, BiFunction<AppConf, ConfKey, Object>> readers() {
    Map<ConfKey, BiFunction<AppConf, ConfKey, Object>> readers = new EnumMap<>(ConfKey.class);
    Stream.of(ConfKey.DYNAMIC, ConfKey.SHUFFLE_SERVICE)
        .forEach(flag -> readers.put(flag, (conf, key) -> conf.flag(key, false)));
    Stream.of(
            ConfKey.EXECUTOR_INSTANCES,
            ConfKey.MIN_EXECUTORS,
            ConfKey.INITIAL_EXECUTORS,
            ConfKey.MAX_EXECUTORS)
        .forEach(count -> readers.put(count, (conf, key) -> conf.count(key, 0, 0)));
    Stream.of(ConfKey.TASK_CPUS, ConfKey.STAGE_ATTEMPTS)
        .forEach(count -> readers.put(count, (conf, key) -> conf.count(key, 1, 1)));
    Stream.of(ConfKey.ALLOCATION_RATIO, ConfKey.REGISTERED_RATIO)
        .forEach(share -> readers.put(share, (conf, key) -> conf.number(key, 1, 1)));
    Stream.of(
            ConfKey.BACKLOG_TIMEOUT,
            ConfKey.SUSTAINED_BACKLOG_TIMEOUT,
            ConfKey.IDLE_TIMEOUT,
            ConfKey.CACHED_IDLE_TIMEOUT)
        .forEach(timeout -> readers.put(timeout, (conf, key) -> time(conf.timeoutMs(key, 0))));
    Stream.of(
            ConfKey.SHUFFLE_TIMEOUT,
            ConfKey.REGISTERED_WAIT,
            ConfKey.HEARTBEAT_INTERVAL,
            ConfKey.INITIAL_INTERVAL)
        .forEach(interval -> readers.put(interval, (conf, key) -> time(conf.intervalMs(key, 0))));
    readers.put(ConfKey.TASK_GPUS, (conf, key) -> conf.number(key, ConfKey.MOST_TASK_GPUS, 0));
    readers.put(ConfKey.SCHEDULER_MODE, (conf, key) -> conf.choice(key, "FIFO", "FAIR"));
    return readers;
  }
}
