package headroom.models.release;

/**
 * The rules by which one of the modelled releases decides otherwise than the one before it. Each is
 * named for the later behaviour. Releases older than 3.3 run as 3.3 does.
 */
public enum ReleaseRule {
  HEADROOM_IN_EVERY_RESOURCE(
      "YARN-10903",
      "3.4.0",
      "A request must fit into its queue's headroom in every resource, not by dominant share."),

  USER_MAY_TAKE_MAXIMUM(
      "YARN-10531",
      "3.4.0",
      "A `user-limit-factor` of -1, or a queue without a guarantee, lets a user take the queue's maximum."),

  PARENT_MAXIMUM_CAPS_LIMIT(
      "YARN-10504",
      "3.4.0",
      "A parent caps the limit that it hands down by its own maximum, not by the child's."),

  CAPACITY_MODES(
      "YARN-10504",
      "3.4.0",
      "The children of the root may not mix percentages and amounts, and a capacity may exceed its maximum."),

  CREATED_LEAF_FOLLOWS_PARENT(
      "YARN-10504",
      "3.4.0",
      "Creating a leaf refreshes its parent, and the leaf's share follows the parent's."),

  CREATED_LEAF_READS_DEFAULTS(
      "YARN-10929",
      "3.4.0",
      "A created leaf reads the cluster's defaults too, not its template alone."),

  CREATED_LEAF_ADMITS_ALL(
      "YARN-10965", "3.4.0", "A created leaf admits any number of applications."),

  APPLICATION_LIMIT_COUNTS_LABELS(
      "YARN-10657",
      "3.4.0",
      "A leaf's limit on applications follows its largest share of any partition."),

  MAPPING_RULES_ENGINE(
      "YARN-10425",
      "3.4.0",
      "Mappings lead to a full path, fall back to `root.default`, and apply only to what asks for `default`."),

  AMOUNTS_BREAK_TIES(
      "YARN-11745",
      "3.4.2",
      "Between equally used queues, one with amounts goes before one without."),

  PREEMPTION_SERVES_TINY_QUEUES(
      "YARN-11073",
      "3.4.0",
      "Preemption shares out a resource of which a queue is guaranteed nothing."),

  NO_BUILT_IN_DEFAULT_QUEUE(
      "YARN-7769",
      "3.4.0",
      "The Fair Scheduler has `root.default` only if it is declared or submitted to."),

  SECONDARY_GROUP_MAY_BE_PRIMARY(
      "HADOOP-17079", "3.4.0", "Fair's rule for secondary groups tries the primary group too."),

  DRAINING_NODE_RESIZED_ON_CHANGE(
      "not known",
      "3.4.0",
      "A draining node is resized, and the queues' limits with it, only when what it holds has changed."),

  HEADROOM_BEFORE_PARTITION(
      "YARN-11798",
      "3.5.0",
      "Headroom and missed opportunities come before the test of a request's partition."),

  PREEMPTION_PASSES_EMPTY_PARENT(
      "YARN-11801",
      "3.5.0",
      "Preemption works while a queue with `auto-create-child-queue` has no leaf, as it does in 3.3.",
      "3.4.0"),

  ASYNCHRONOUS_BY_DEFAULT(
      "YARN-7327",
      "3.5.0",
      "The Capacity Scheduler schedules asynchronously unless told otherwise.");

  /** The issue in Apache's JIRA that brought the rule. */
  public final String issue;

  @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
  public final HadoopRelease since;

  /** What a release does from then on. */
  final String description;

  /** The release that broke what the issue mends. Those before it follow the rule too. */
  @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
  final HadoopRelease brokenIn;

  ReleaseRule(String issue, String since, String description) {
    this(issue, since, description, "0.0.0");
  }

  ReleaseRule(String issue, String since, String description, String brokenIn) {
    this.brokenIn = HadoopRelease.named(brokenIn);
    this.description = description;
    this.issue = issue;
    this.since = HadoopRelease.named(since);
  }
}
