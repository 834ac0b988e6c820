package headroom.models.mesos.config;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.AppFramework;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import java.util.List;

/** Works out which framework an application is, and with which options. */
public final class FrameworkConfigs {
  private enum Kind {
    TASKS,
    SPARK
  }

  private final Warnings warnings;
  private final Kind defaultKind;
  private final Settings defaults;

  FrameworkConfigs(MesosBlock mesos, Warnings warnings) {
    this.warnings = warnings;

    defaultKind =
        mesos
            .find("framework")
            .map(kind -> MesosConfig.choice(kind, Kind.class))
            .orElse(Kind.TASKS);
    MesosBlock conf = mesos.child("conf");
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
    FrameworkOptions options = of(app);
    if (options.spark() != null && options.spark().coarse()) {
      checkCoarse(app, options.conf(), options.spark());
    }
  }

  public FrameworkOptions of(AppSpec app) {
    String named = app.framework();
    Kind kind = named == null ? defaultKind : kind(new Setting("framework", named, app.location()));
    var conf = new AppConf(own(app), defaults);
    return FrameworkOptions.read(
        conf, kind == Kind.SPARK ? SparkOptions.read(conf, app.stages()) : null);
  }

  private Kind kind(Setting name) {
    AppFramework framework = MesosConfig.choice(name, AppFramework.class);
    if (framework == AppFramework.MAPREDUCE || framework == AppFramework.TEZ) {
      warnings.add(
          name.location(),
          "MapReduce and Tez have no master under Mesos, so their stages run one after another as"
              + " plain tasks");
    }
    return framework == AppFramework.SPARK ? Kind.SPARK : Kind.TASKS;
  }

  private static Settings own(AppSpec app) {
    return AppConf.settings(app.conf(), app.location());
  }

  /** A value is checked even where the kind of framework leaves it unused. */
  private void checkValues(Settings settings) {
    AppConf.warnOfUnknownKeys(settings, warnings);
    AppConf conf = new AppConf(settings, Settings.NONE);
    FrameworkOptions.read(conf, SparkOptions.read(conf, List.of()));
    conf.meantAsMb(ConfKey.EXECUTOR_MEMORY)
        .ifPresent(
            heap ->
                warnings.add(
                    heap.location(),
                    "on Mesos a spark.executor.memory without a unit is bytes, so a real executor"
                        + " would not start; it is taken as MiB here; write "
                        + heap.value().strip()
                        + "m"));
  }

  private void checkCoarse(AppSpec app, AppConf conf, SparkOptions options) {
    options.executors().check(app);
    if (options.coreCap() == 0) {
      warnings.add(
          conf.find(ConfKey.CORES_MAX).orElseThrow().location(),
          "spark.cores.max is less than spark.executor.cores, so no executor can start");
    }
  }
}
