package headroom.traces.generate;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.SparkContainers;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;

/** What was generated for one tenant. The resource-seconds are those of tasks, without masters. */
public record TenantTotals(
    String tenant, long applications, long tasks, double mbSeconds, double vcoreSeconds) {
  TenantTotals plus(AppSpec app) {
    long allTasks = tasks;
    double allMbSeconds = mbSeconds;
    double allVcoreSeconds = vcoreSeconds;
    for (StageSpec stage : app.stages()) {
      Size size =
          SparkContainers.hasExecutors(app)
              ? new SparkContainers(AppConf.of(app))
                  .slot(Math.max(1, stage.size().milliVcores() / Size.MILLI))
              : stage.size();
      double seconds = stage.durations().totalMs() / 1000.0;
      allTasks += stage.durations().count();
      allMbSeconds += seconds * size.memoryMb();
      allVcoreSeconds += seconds * size.milliVcores() / Size.MILLI;
    }
    return new TenantTotals(tenant, applications + 1, allTasks, allMbSeconds, allVcoreSeconds);
  }
}
