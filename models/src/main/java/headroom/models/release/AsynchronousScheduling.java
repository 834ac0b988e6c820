package headroom.models.release;

import headroom.engine.spec.Scenario;

/** The one default of the schedulers that differs between the releases. */
public final class AsynchronousScheduling {
  public static final String PROPERTY = "yarn.scheduler.capacity.schedule-asynchronously.enable";

  private AsynchronousScheduling() {}

  /** Returns whether the real cluster schedules asynchronously although no file says so. */
  public static boolean isOnByDefault(Scenario scenario) {
    return scenario.scheduler().value().equals("capacity")
        && scenario.properties().find(PROPERTY).isEmpty()
        && HadoopRelease.of(scenario).follows(ReleaseRule.ASYNCHRONOUS_BY_DEFAULT);
  }
}
