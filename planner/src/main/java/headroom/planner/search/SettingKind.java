package headroom.planner.search;

/** What a setting governs. Settings of one kind are moved together. */
enum SettingKind {
  /** A capacity or a weight. */
  SHARE,
  USER_LIMIT,
  AM_SHARE,
  MAXIMUM,
  RUNNING_APPS,
  /** The order of the applications in a queue. */
  ORDERING,
  /** Fair's minimum or Mesos's guarantee. */
  MINIMUM,
  PREEMPTION,
  PREEMPTION_PACE,
  /** Whether a queue is spared by preemption. */
  PROTECTION,
  /** The least that each of a queue's users gets. */
  USER_SHARE,
  PRIORITY,
  ROUNDING,
  /** How many containers a heartbeat assigns, or how long an offer filter lasts. */
  PACE,
  /** A value in an autoscaling policy. */
  SCALING;

  /** Returns whether it caps a queue, so that lowering it leaves more to the others. */
  boolean isLimit() {
    return this == USER_LIMIT || this == AM_SHARE || this == MAXIMUM || this == RUNNING_APPS;
  }
}
