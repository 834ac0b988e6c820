package headroom.models.apps.spark;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a scenario's Spark properties to its Spark applications, over their own: {@code spark.NAME}
 * to all, and {@code queue.QUEUE.spark.NAME} to those that name a queue or one below it.
 */
public final class SparkOverrides {
  private static final Pattern KEY =
      Pattern.compile("(?:queue\\.(.+?)\\.)?((?:headroom\\.)?spark\\..+)");
  private static final String ROOT = "root";

  /** One property, for a queue by its whole path. */
  private record QueueOverride(Setting source, String queue, String property) {
    boolean reaches(AppSpec app) {
      // The Capacity Scheduler also knows a leaf by the last part of its path.
      return (path(app.queue()) + ".").startsWith(queue + ".") || queue.endsWith("." + app.queue());
    }
  }

  private final List<QueueOverride> overrides = new ArrayList<>();
  private final boolean onMesos;
  private final @Nullable String defaultFramework;
  private final Warnings warnings;

  private SparkOverrides(Scenario scenario, Warnings warnings) {
    this.warnings = warnings;
    onMesos = scenario.scheduler().value().equals("mesos");
    defaultFramework =
        Optional.ofNullable(scenario.mesos())
            .flatMap(mesos -> mesos.child("framework"))
            .map(SettingTree::text)
            .orElse(null);
    for (Setting setting : scenario.properties().all()) {
      Matcher key = KEY.matcher(setting.name());
      if (key.matches() && ConfKey.isModelled(key.group(2))) {
        overrides.add(
            new QueueOverride(
                setting, path(Objects.requireNonNullElse(key.group(1), ROOT)), key.group(2)));
        checkValue(new Setting(key.group(2), setting.value(), setting.location()));
      } else if (key.matches() && setting.location().file().endsWith(".yaml")) {
        // yarn-site.xml has properties of Spark's shuffle service, which concern no application.
        SparkSettings.warnOfUnknownKeys(Settings.of(List.of(setting)), warnings);
      }
    }
    // The one for the narrower queue comes later, and so wins.
    overrides.sort(Comparator.comparingInt(override -> override.queue().length()));
  }

  /** Returns the Spark property that an override's key sets, modelled or not. */
  public static Optional<String> property(String key) {
    Matcher parts = KEY.matcher(key);
    return parts.matches() ? Optional.of(parts.group(2)) : Optional.empty();
  }

  public static Workload applyTo(Workload workload, Scenario scenario, Warnings warnings) {
    var all = new SparkOverrides(scenario, warnings);
    return all.overrides.isEmpty() ? workload : () -> all.applyTo(workload.open());
  }

  private AppStream applyTo(AppStream apps) {
    Set<QueueOverride> unused = new LinkedHashSet<>(overrides);
    return new AppStream() {
      @Override
      public @Nullable AppSpec next() {
        AppSpec app = apps.next();
        if (app == null) {
          unused.forEach(SparkOverrides.this::reportUnused);
          return null;
        }
        List<QueueOverride> reaching =
            overrides.stream().filter(each -> each.reaches(app)).toList();
        if (isSpark(app)) {
          reaching.forEach(unused::remove);
          return overridden(app, reaching);
        }
        if (!reaching.isEmpty() && ImportMark.RECORDED_EXECUTORS.isOn(app)) {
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

  private boolean isSpark(AppSpec app) {
    return onMesos
        ? SparkContainers.FRAMEWORK.equalsIgnoreCase(
            app.framework() == null ? defaultFramework : app.framework())
        : SparkContainers.hasExecutors(app);
  }

  private static AppSpec overridden(AppSpec app, List<QueueOverride> reaching) {
    Map<String, String> conf = new TreeMap<>(app.conf());
    reaching.forEach(override -> conf.put(override.property(), override.source().value()));
    AppSpec changed = app.withConf(Collections.unmodifiableMap(conf));
    // The workload states the master's size, so only what the overrides change of it is replaced.
    var before = new SparkContainers(AppConf.of(app));
    var after = new SparkContainers(AppConf.of(changed));
    MasterSpec master = app.master();
    Size size =
        new Size(
            after.masterMb() == before.masterMb() ? master.size().memoryMb() : after.masterMb(),
            after.masterCores() == before.masterCores()
                ? master.size().milliVcores()
                : (long) after.masterCores() * Size.MILLI,
            master.size().milliOthers());
    return changed.withWork(
        new MasterSpec(size, master.label(), master.minDurationMs()), app.stages());
  }

  /** Reads a value now, so that a mistake is reported at its own line and not the workload's. */
  private void checkValue(Setting property) {
    var conf = new AppConf(Settings.of(List.of(property)), Settings.NONE);
    SparkSettings.read(conf, SchedulerBackend.YARN_CLIENT, List.of()).timing();
    if (!onMesos) {
      new SparkContainers(conf).executor();
    }
    new SchedulerPools(conf).named("");
  }

  private void reportUnused(QueueOverride override) {
    Setting source = override.source();
    String problem =
        "'" + source.name() + "' reaches no application that runs Spark's tasks in executors";
    String remedy =
        "check any queue's name, and import Spark's event logs or set \"framework\": \"spark\"";
    if (source.location().line() == 0) {
      throw new InputException(source.location(), problem, remedy);
    }
    warnings.add(source.location(), problem + "; " + remedy);
  }

  private static String path(String queue) {
    return queue.equals(ROOT) || queue.startsWith(ROOT + ".") ? queue : ROOT + "." + queue;
  }
}
