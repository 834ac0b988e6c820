package headroom.models.release;

/** The rules by which one of the modelled releases decides otherwise than an earlier one. */
public enum ReleaseRule {
  /** A request must fit into its queue's headroom in every resource, not by dominant share. */
  HEADROOM_IN_EVERY_RESOURCE("YARN-10903", "3.4.0"),

  /** A factor of -1, or a queue without a guarantee, lets a user take the queue's maximum. */
  USER_MAY_TAKE_MAXIMUM("YARN-10531", "3.4.0"),

  /** Headroom and missed opportunities come before the test of a request's partition. */
  HEADROOM_BEFORE_PARTITION("YARN-11798", "3.5.0"),

  /** The Capacity Scheduler schedules asynchronously unless told otherwise. */
  ASYNCHRONOUS_BY_DEFAULT("YARN-7327", "3.5.0");

  /** The issue in Apache's JIRA that brought the rule. */
  public final String issue;

  final String since;

  ReleaseRule(String issue, String since) {
    this.issue = issue;
    this.since = since;
  }
}
