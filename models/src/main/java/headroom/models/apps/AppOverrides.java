package headroom.models.apps;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.AppFramework;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.Workload;
import headroom.models.apps.mapreduce.MapReduceSettings;
import headroom.models.apps.spark.SparkSettings;
import headroom.models.apps.tez.TezSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives a scenario's properties of Spark, MapReduce and Tez to the applications of that framework,
 * over their own: {@code NAME} to all, and {@code queue.QUEUE.NAME} to those that name a queue or
 * one below it.
 */
public final class AppOverrides {
  private static final String QUEUE = "queue.";
  private static final String ROOT = "root";

  /** One property, for a queue by its whole path. */
  private record QueueOverride(Setting source, String queue, String property) {
    AppFramework framework() {
      return AppFramework.ofProperty(property).orElseThrow();
    }

    /** As in Hadoop, what mapred-site.xml or tez-site.xml sets yields to an application's own. */
    boolean isDefault() {
      return framework() != AppFramework.SPARK && isFromSiteFile(source);
    }

    boolean reaches(AppSpec app) {
      // The Capacity Scheduler also knows a leaf by the last part of its path.
      return (path(app.queue()) + ".").startsWith(queue + ".") || queue.endsWith("." + app.queue());
    }
  }

  private final List<QueueOverride> overrides = new ArrayList<>();
  private final boolean onMesos;
  private final Scenario scenario;
  private final Warnings warnings;

  private AppOverrides(Scenario scenario, Warnings warnings) {
    this.warnings = warnings;
    onMesos = scenario.scheduler().value().equals("mesos");
    this.scenario = scenario;
    for (Setting setting : scenario.properties().all()) {
      property(setting.name()).ifPresent(property -> add(setting, property));
    }
    // The one for the narrower queue comes later, and so wins.
    overrides.sort(Comparator.comparingInt(override -> override.queue().length()));
  }

  /** Returns the application's property that an override's key sets, modelled or not. */
  public static Optional<String> property(String key) {
    List<String> endings = new ArrayList<>(List.of(key));
    if (key.startsWith(QUEUE)) {
      for (int dot = key.indexOf('.', QUEUE.length()); dot >= 0; dot = key.indexOf('.', dot + 1)) {
        endings.add(key.substring(dot + 1));
      }
    }
    endings.removeIf(ending -> AppFramework.ofProperty(ending).isEmpty());
    // A queue may be named like a framework.
    return endings.stream()
        .filter(ConfKey::isModelled)
        .findFirst()
        .or(() -> endings.stream().findFirst());
  }

  private void add(Setting setting, String property) {
    String key = setting.name();
    if (!ConfKey.isModelled(property)) {
      // Site files have many properties that concern no application, such as the shuffle service's.
      if (!isFromSiteFile(setting) && setting.location().line() > 0) {
        AppConf.warnOfUnknownKeys(Settings.of(List.of(setting)), warnings);
      }
    } else if (!isFromSiteFile(setting) || !ConfKey.isStatedSize(property)) {
      String queue =
          key.equals(property)
              ? ROOT
              : path(key.substring(QUEUE.length(), key.length() - property.length() - 1));
      var override = new QueueOverride(setting, queue, property);
      overrides.add(override);
      // A site file's value is read only by an application that takes it.
      if (!override.isDefault()) {
        checkValue(override);
      }
    }
  }

  private static boolean isFromSiteFile(Setting setting) {
    Location read = setting.location().asRead();
    return read.line() > 0 && !read.file().matches("(?s).*\\.ya?ml");
  }

  public static Workload applyTo(Workload workload, Scenario scenario, Warnings warnings) {
    var all = new AppOverrides(scenario, warnings);
    return all.overrides.isEmpty() ? workload : () -> all.applyTo(workload.open());
  }

  private AppStream applyTo(AppStream apps) {
    Set<QueueOverride> unused = new LinkedHashSet<>(overrides);
    unused.removeIf(QueueOverride::isDefault);
    return new AppStream() {
      @Override
      public @Nullable AppSpec next() {
        AppSpec app = apps.next();
        if (app == null) {
          unused.forEach(AppOverrides.this::reportUnused);
          return null;
        }
        List<QueueOverride> reaching =
            overrides.stream().filter(each -> each.reaches(app)).toList();
        AppFramework framework = AppFramework.of(app, scenario);
        List<QueueOverride> own =
            reaching.stream().filter(each -> each.framework() == framework).toList();
        if (!own.isEmpty()) {
          own.forEach(unused::remove);
          return overridden(app, framework, own);
        }
        if (ImportMark.RECORDED_EXECUTORS.isOn(app)
            && reaching.stream().anyMatch(each -> each.framework() == AppFramework.SPARK)) {
          warnings.add(
              Warning.beyondHistory(
                  app.location(),
                  "Spark's properties change nothing in applications whose tasks were not imported; add their whole event logs"));
        }
        return app;
      }

      @Override
      public void close() {
        apps.close();
      }
    };
  }

  private static AppSpec overridden(AppSpec app, AppFramework framework, List<QueueOverride> own) {
    Map<String, String> conf = new TreeMap<>(app.conf());
    for (QueueOverride override : own) {
      if (!override.isDefault() || !app.conf().containsKey(override.property())) {
        conf.put(override.property(), override.source().value());
      }
    }
    AppSpec changed = app.withConf(Collections.unmodifiableMap(conf));
    // The workload states the master's size, so only what the overrides change of it is replaced.
    MasterSpec master = app.master();
    Size stated = master.size();
    Size before = masterSize(AppConf.of(app), framework, stated);
    Size after = masterSize(AppConf.of(changed), framework, stated);
    Size size =
        new Size(
            (after.memoryMb() == before.memoryMb() ? stated : after).memoryMb(),
            (after.milliVcores() == before.milliVcores() ? stated : after).milliVcores(),
            stated.milliOthers());
    return changed.withWork(
        new MasterSpec(size, master.label(), master.minDurationMs()), app.stages());
  }

  private static Size masterSize(AppConf conf, AppFramework framework, Size stated) {
    return switch (framework) {
      case TASKS -> stated;
      case SPARK -> new SparkContainers(conf).master();
      case MAPREDUCE -> conf.size(ConfKey.MAPREDUCE_AM_MEMORY, ConfKey.MAPREDUCE_AM_VCORES, stated);
      case TEZ -> conf.size(ConfKey.TEZ_AM_MEMORY, ConfKey.TEZ_AM_VCORES, stated);
    };
  }

  /** Reads a value now, so that a mistake is reported at its own line and not the workload's. */
  private void checkValue(QueueOverride override) {
    Setting source = override.source();
    var property = new Setting(override.property(), source.value(), source.location());
    var conf = new AppConf(Settings.of(List.of(property)), Settings.NONE);
    SparkSettings.check(conf, onMesos);
    MapReduceSettings.check(conf);
    TezSettings.read(conf);
    masterSize(conf, override.framework(), Size.of(0, 0));
  }

  private void reportUnused(QueueOverride override) {
    Setting source = override.source();
    String problem =
        "'%s' reaches no application that %s"
            .formatted(
                source.name(),
                switch (override.framework()) {
                  case MAPREDUCE -> "is a MapReduce job";
                  case TEZ -> "runs on Tez";
                  default -> "runs Spark's tasks in executors";
                });
    String remedy =
        "check any queue's name, and %sset \"framework\": \"%s\""
            .formatted(
                switch (override.framework()) {
                  case SPARK -> "import Spark's event logs or ";
                  case MAPREDUCE -> "import the jobs' history files or ";
                  default -> "";
                },
                override.framework().label());
    if (source.location().line() == 0) {
      throw new InputException(source.location(), problem, remedy);
    }
    warnings.add(source.location(), problem + "; " + remedy);
  }

  private static String path(String queue) {
    return queue.equals(ROOT) || queue.startsWith(ROOT + ".") ? queue : ROOT + "." + queue;
  }
}
