package headroom.reports.stats;

/** The ways in which an application can be late. Each is infinite unless it finished. */
public enum Measure {
  /** From submission to its master's start, or under Mesos its first task's. */
  WAIT("wait", "_ms"),
  /** Its time with a request that is not met. */
  UNMET("unmet", "_ms"),
  /** From submission to finish. */
  RUNTIME("runtime", "_ms"),
  /** Its runtime over the runtime if every request were met at once. */
  SLOWDOWN("slowdown", ""),
  /** From its deadline to its finish. It is NaN without a deadline, and then counts nowhere. */
  LATE("late", "_ms");

  private final String label;
  private final String unit;

  Measure(String label, String unit) {
    this.label = label;
    this.unit = unit;
  }

  String label() {
    return label;
  }

  /** Returns its column in {@code apps.csv}. */
  public String column() {
    return label + unit;
  }

  /** Only work that was done can meet a target, so an early start counts for nothing alone. */
  public double of(AppOutcome app) {
    if (!app.isFinished() && this != LATE) {
      return AppOutcome.NEVER;
    }
    return switch (this) {
      case WAIT -> app.waitMs();
      case UNMET -> (double) app.unmetMs();
      case LATE -> app.lateMs();
      case RUNTIME -> app.runtimeMs();
      case SLOWDOWN -> Math.max(1, app.runtimeMs()) / (double) Math.max(1, app.idealRuntimeMs());
    };
  }
}
