package headroom.planner.migrate;

/** What the Fair Scheduler has and the Capacity Scheduler lacks, or lacks in some releases. */
public enum Untranslatable {
  MINIMUM(
      "A minimum is part of the queue's capacity now, and so grows and shrinks with the cluster."),
  MAXIMUM(
      "A maximum is one percentage now, for memory and vcores alike. It is set by the one that this"
          + " workload reaches first, grows with the cluster, and counts reserved containers too."),
  MAXIMUM_OF_OTHER_TYPES(
      "Minima and maxima of resources other than memory and vcores are dropped."),
  AM_SHARE(
      "The masters' limit was a part of the queue's current fair share. It is now a part of what the"
          + " queue could grow to."),
  DRF_IN_LEAF(
      "Within a queue, applications are ordered by their memory, not by their dominant resource."),
  MEMORY_ORDER(
      "Queues are ordered by their dominant resource, not by memory: only the dominant calculator keeps"
          + " vcores from being overbooked, as Fair does."),
  PREEMPTION_TIMING(
      "Preemption has no timeouts or thresholds by queue. It restores a queue's whole capacity, at one"
          + " pace for all, and takes masters last."),
  RUNNING_APPS(
      "Limits on running applications are dropped: max-parallel-apps came with Hadoop 3.3.1."),
  QUEUE_CREATION(
      "Submissions no longer create queues, except a user's own below a parent without other children."
          + " Those that this workload used are declared. With --hadoop 3.4 or later, they are created as"
          + " before."),
  SHORT_NAMES(
      "A name without 'root.' now also finds a queue further down, where Fair looked only below the root."),
  FULL_PATHS("Before Hadoop 3.3, a submission must give the name of a leaf, and not its path."),
  GROUP_RULE(
      "A rule on a user's primary or secondary group may now choose any of their groups that has a queue."),
  RULE_ORDER(
      "A submission that names a queue now goes there or is rejected: no rule comes first, and none"
          + " catches it if the queue is missing. With --hadoop 3.4 or later, the rules apply as before."),
  NO_REJECTION(
      "A submission that no rule accepted was rejected. It now goes to the queue that it names, or to"
          + " 'default', if that exists."),
  ACCESS_LISTS(
      "The Capacity Scheduler heeds access lists only with yarn.acl.enable, which is now set. That also"
          + " restricts who may view and kill applications, unless yarn.admin.acl admits everyone."),
  INCREMENT(
      "Requests are rounded up to a multiple of the minimum allocation; there is no increment apart from it."),
  DYNAMIC_ASSIGNMENT("A heartbeat may fill a node, where Fair handed out half of what was free."),
  LOCALITY(
      "Delay scheduling is not translated, since Headroom cannot measure it. Set node-locality-delay"
          + " and rack-locality-additional-delay if their defaults do not suit."),
  RESERVATION_SYSTEM(
      "The reservation system is not translated: a reservable queue is an ordinary leaf."),
  NODE_RESERVATIONS(
      "The Capacity Scheduler has its own rules for when to reserve a node and to update shares."),
  NODE_LABELS(
      "Fair ignores node labels, so the new scenario has none. Remove them from the nodes, or give the"
          + " queues access to them.");

  public final String sentence;

  Untranslatable(String sentence) {
    this.sentence = sentence;
  }
}
