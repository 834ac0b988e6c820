package headroom.models.apps;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.AppFramework;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Size;
import headroom.models.apps.mapreduce.MapReduceJob;
import headroom.models.apps.mapreduce.MapReduceSettings;
import headroom.models.apps.spark.SparkApp;
import headroom.models.apps.spark.SparkSettings;
import headroom.models.apps.tez.TezApp;
import headroom.models.apps.tez.TezSettings;

/** Chooses the model of an application under YARN, by its {@code framework}. */
public final class AppModels {
  private AppModels() {}

  /** Returns whether each of its tasks has a container of its own, and it decides nothing else. */
  public static boolean isContainerPerTask(AppSpec app) {
    AppFramework framework = AppFramework.onYarn(app);
    return framework == AppFramework.TASKS
        || (framework == AppFramework.MAPREDUCE && app.stages().isEmpty());
  }

  /** With {@code everyTick}, the model's timers also fire when they can change nothing. */
  public static AppModel create(
      AppSpec app, MasterContext context, Warnings warnings, boolean everyTick) {
    if (isContainerPerTask(app)) {
      warnOfUnknownFramework(app, warnings);
      return new ContainerPerTask(context);
    }
    AppConf.warnOfUnknownKeys(AppConf.settings(app.conf(), app.location()), warnings);
    return switch (AppFramework.onYarn(app)) {
      case MAPREDUCE -> {
        warnOfOtherMaster(app, ConfKey.MAPREDUCE_AM_MEMORY, ConfKey.MAPREDUCE_AM_VCORES, warnings);
        yield new MapReduceJob(context, MapReduceSettings.of(app, warnings));
      }
      case TEZ -> {
        warnOfOtherMaster(app, ConfKey.TEZ_AM_MEMORY, ConfKey.TEZ_AM_VCORES, warnings);
        yield new TezApp(app, context, TezSettings.read(AppConf.of(app)));
      }
      default ->
          new SparkApp(app, context, SparkSettings.onYarn(app, warnings), warnings, everyTick);
    };
  }

  private static void warnOfOtherMaster(
      AppSpec app, ConfKey memory, ConfKey vcores, Warnings warnings) {
    Size stated = app.master().size();
    if (!AppConf.of(app).size(memory, vcores, stated).equals(stated)) {
      warnings.add(
          app.location(),
          "%s and %s are ignored in a workload's \"conf\"; write the master's size in \"am\""
              .formatted(memory.property(), vcores.property()));
    }
  }

  private static void warnOfUnknownFramework(AppSpec app, Warnings warnings) {
    String framework = app.framework();
    if (framework != null
        && AppFramework.named(framework).isEmpty()
        && !ImportMark.MESOS_FRAMEWORK.isOn(app)) {
      warnings.add(
          app.location(),
          "the framework '"
              + framework
              + "' is not modelled, so each task gets a container; use tasks, spark, mapreduce or"
              + " tez");
    }
  }
}
