package headroom.models.apps;

import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.models.apps.spark.SparkApp;
import headroom.models.apps.spark.SparkSettings;

/** Chooses the model of an application under YARN, by its {@code framework}. */
public final class AppModels {
  private static final String TASKS = "tasks";

  private AppModels() {}

  /** Returns whether each of its tasks has a container of its own, and it decides nothing else. */
  public static boolean isContainerPerTask(AppSpec app) {
    return !SparkContainers.hasExecutors(app);
  }

  /** With {@code everyTick}, the model's timers also fire when they can change nothing. */
  public static AppModel create(
      AppSpec app, AppContext context, Warnings warnings, boolean everyTick) {
    if (SparkContainers.hasExecutors(app)) {
      return new SparkApp(app, context, SparkSettings.onYarn(app, warnings), warnings, everyTick);
    }
    String framework = app.framework();
    if (framework != null
        && !framework.equalsIgnoreCase(TASKS)
        && !ImportMark.MESOS_FRAMEWORK.isOn(app)) {
      warnings.add(
          app.location(),
          "the framework '"
              + framework
              + "' is not modelled, so each task gets a container; use tasks or spark");
    }
    return new ContainerPerTask(context);
  }
}
