package headroom.models.mesos.config;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Spelling;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out which framework an application is, and with which options. */
public final class FrameworkConfigs {
  private enum Kind {
    TASKS,
    SPARK
  }

  private static final List<String> KNOWN =
      Arrays.stream(ConfKey.values()).map(ConfKey::property).toList();

  private final Warnings warnings;
  private final Kind defaultKind;
  private final Settings defaults;
  private final Set<String> checkedKeys = new HashSet<>(KNOWN);

  FrameworkConfigs(Block mesos, Warnings warnings) {
    this.warnings = warnings;
    defaultKind =
        mesos
            .find("framework")
            .map(kind -> MesosConfig.choice(kind, Kind.class))
            .orElse(Kind.TASKS);
    Block conf = mesos.child("conf");
    defaults =
        Settings.of(
            conf.leaves().stream()
                .map(leaf -> new Setting(conf.nameOf(leaf), leaf.value(), leaf.location()))
                .toList());
    checkValues(defaults);
  }

  /** Throws or warns of whatever is wrong with an application's framework and properties. */
  public void check(AppSpec app) {
    if (!app.conf().isEmpty()) {
      checkValues(own(app));
    }
    if (isSpark(app)) {
      Conf conf = conf(app);
      SparkOptions options = spark(app, conf);
      if (options.coarse()) {
        checkCoarse(app, conf, options);
      }
    }
  }

  public boolean isSpark(AppSpec app) {
    String named = app.framework();
    return (named == null
            ? defaultKind
            : MesosConfig.choice(new Setting("framework", named, app.location()), Kind.class))
        == Kind.SPARK;
  }

  public Conf conf(AppSpec app) {
    return new Conf(own(app), defaults);
  }

  public static SparkOptions spark(AppSpec app, Conf conf) {
    long mostMilliCpus = Size.MILLI;
    for (StageSpec stage : app.stages()) {
      mostMilliCpus = Math.max(mostMilliCpus, stage.size().milliVcores());
    }
    return SparkOptions.read(
        conf, (int) Math.min(Conf.UNBOUNDED, (mostMilliCpus + Size.MILLI - 1) / Size.MILLI));
  }

  private static Settings own(AppSpec app) {
    return app.conf().isEmpty()
        ? Settings.NONE
        : Settings.of(
            app.conf().entrySet().stream()
                .map(entry -> new Setting(entry.getKey(), entry.getValue(), app.location()))
                .toList());
  }

  /** A value is checked even where the kind of framework leaves it unused. */
  private void checkValues(Settings settings) {
    for (Setting setting : settings.all()) {
      if (checkedKeys.add(setting.name())) {
        warnings.add(
            setting.location(),
            "the conf key '"
                + setting.name()
                + "' is not modelled"
                + Spelling.nearest(setting.name(), KNOWN)
                    .map(near -> "; did you mean '" + near + "'?")
                    .orElse(""));
      }
    }
    Conf conf = new Conf(settings, Settings.NONE);
    TaskOptions.read(conf);
    SparkOptions.read(conf, 1);
  }

  private void checkCoarse(AppSpec app, Conf conf, SparkOptions options) {
    if (options.executorCores() != SparkOptions.WHOLE_OFFER
        && options.executorCores() < options.taskCores()) {
      throw conf.find(ConfKey.EXECUTOR_CORES)
          .orElseThrow()
          .invalid(
              "is less than the "
                  + options.taskCores()
                  + " cores that each task of '"
                  + app.id()
                  + "' takes",
              "raise it, or lower spark.task.cpus, which defaults to the largest stage's vcores");
    }
    DynamicOptions dynamic = options.dynamic();
    if (dynamic.enabled() && dynamic.minExecutors() > dynamic.maxExecutors()) {
      throw conf.find(ConfKey.MIN_EXECUTORS)
          .orElseThrow()
          .invalid(
              "is above maxExecutors, " + dynamic.maxExecutors(),
              "lower it, or raise maxExecutors");
    }
    if (options.coreCap() == 0) {
      warnings.add(
          conf.find(ConfKey.CORES_MAX).orElseThrow().location(),
          "spark.cores.max is less than spark.executor.cores, so no executor can start");
    }
  }
}
