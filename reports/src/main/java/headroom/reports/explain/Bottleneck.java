package headroom.reports.explain;

import headroom.engine.resources.ResourceTypes;
import headroom.engine.waits.BoundLimit;
import headroom.engine.waits.Cause;
import headroom.engine.waits.WaitReason;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One limit, or one lack of room, with all the waiting that it caused.
 *
 * @param queues those whose applications waited, the worst served first
 * @param evidence that of the user who waited longest
 * @param onlyMovesWait whether it kept applications out of a cluster that was full anyway
 */
public record Bottleneck(
    WaitReason reason,
    List<String> queues,
    long unmetMs,
    long meanIdleMb,
    BoundLimit evidence,
    boolean onlyMovesWait) {
  static final String NO_CURE =
      "The cluster was nearly full meanwhile, so lifting the limit would only move the wait; to"
          + " shorten it takes more nodes.";

  /** A cluster with less than this share to spare is full. */
  private static final double LEAST_SPARE_SHARE = 0.1;

  /** Room for this share of what the limited queues use would be a gain to them, however small. */
  private static final double WORTHWHILE_GROWTH = 0.25;

  /** What waiting is summed by. A limit binds on its queue, and a lack of room on all of them. */
  record Key(WaitReason reason, String queue) {
    static Key of(WaitReason reason, String queue) {
      return new Key(reason, isLimit(reason.cause()) ? queue : "");
    }
  }

  /** Sums up the limits that bound, the costliest first. */
  public static List<Bottleneck> rank(List<BoundLimit> limits, Summary run) {
    Map<Key, List<BoundLimit>> byKey = new LinkedHashMap<>();
    limits.stream()
        .sorted(Comparator.comparingLong(BoundLimit::unmetMs).reversed())
        .forEach(
            limit ->
                byKey
                    .computeIfAbsent(
                        Key.of(limit.reason(), limit.queue()), key -> new ArrayList<>())
                    .add(limit));
    return byKey.values().stream()
        .map(worstFirst -> sum(worstFirst, run))
        .sorted(Comparator.comparingLong(Bottleneck::unmetMs).reversed())
        .toList();
  }

  /** Returns whether a cause is a lack of room, and neither a setting nor a matter of turns. */
  public static boolean isLackOfRoom(Cause cause) {
    return cause.isLackOfRoom();
  }

  /** Returns whether a cause is a configured limit. */
  public static boolean isLimit(Cause cause) {
    return !isLackOfRoom(cause) && !cause.isWaitForTurn();
  }

  /** Returns the cause with the most waiting, where a limit that only moves it counts as none. */
  public static Optional<Map.Entry<Cause, Long>> largestCause(List<Bottleneck> bottlenecks) {
    Map<Cause, Long> unmetMsByCause = new EnumMap<>(Cause.class);
    bottlenecks.forEach(each -> unmetMsByCause.merge(each.rootCause(), each.unmetMs, Long::sum));
    return unmetMsByCause.entrySet().stream().max(Map.Entry.comparingByValue());
  }

  /** Returns the cause that a remedy must address. */
  public Cause rootCause() {
    return onlyMovesWait ? Cause.CLUSTER_FULL : reason.cause();
  }

  /** Returns the sets of values that would end the wait. */
  public List<Map<String, String>> remedies() {
    return onlyMovesWait ? List.of() : evidence.limit().remedies();
  }

  /** Returns the working of the limit, and why lifting it is no cure if it is none. */
  public String arithmetic() {
    return evidence.limit().arithmetic() + (onlyMovesWait ? " " + NO_CURE : "");
  }

  /** Returns what it is in plain words: "the AM limit of root.etl". */
  public String title() {
    return (onlyMovesWait ? "a full cluster, behind " : "") + causeInWords();
  }

  private String causeInWords() {
    String queue = evidence.queue();
    String resource = reason.resource().equals(ResourceTypes.MEMORY) ? "memory" : reason.resource();
    return switch (reason.cause()) {
      case PARALLEL_APPS -> "the limit on running applications in " + queue;
      case AM_LIMIT -> "the AM limit of " + queue;
      case USER_AM_LIMIT -> "the per-user AM limit of " + queue;
      case NO_NODE -> "requests that no node could hold";
      case CLUSTER_FULL -> "a lack of " + resource + " in the cluster";
      case FRAGMENTATION -> "free " + resource + " in pieces too small to use";
      case QUEUE_MAX -> "the maximum of " + queue + " or of a queue above it";
      case USER_LIMIT -> "the user limit of " + queue;
      case QUOTA_SET_ASIDE -> "resources set aside for roles other than " + queue;
      case OFFER_FILTER -> "the offer filters of frameworks in " + queue;
      case NODES_STARTING -> "the time that new nodes take to start";
      case COOLDOWN -> "the cooldown of the autoscaling policy";
      case BEHIND -> "other applications being served first";
      case PACE ->
          reason.property().isEmpty()
              ? "the pace of heartbeats or offer rounds"
              : "the limit on assignments in one heartbeat";
    };
  }

  Key key() {
    return Key.of(reason, evidence.queue());
  }

  private static Bottleneck sum(List<BoundLimit> worstFirst, Summary run) {
    long unmetMs = 0;
    double idleMbMs = 0;
    for (BoundLimit limit : worstFirst) {
      unmetMs += limit.unmetMs();
      idleMbMs += (double) limit.meanIdleMb() * (double) limit.unmetMs();
    }
    BoundLimit worst = worstFirst.get(0);
    long meanIdleMb = Math.round(idleMbMs / (double) unmetMs);
    return new Bottleneck(
        worst.reason(),
        worstFirst.stream().map(BoundLimit::queue).distinct().toList(),
        unmetMs,
        meanIdleMb,
        worst,
        onlyMovesWait(worst.reason().cause(), meanIdleMb, run));
  }

  /** Limits on activation are charged whether or not there is room. The others only if there is. */
  private static boolean onlyMovesWait(Cause cause, long meanIdleMb, Summary run) {
    if (cause != Cause.PARALLEL_APPS && cause != Cause.AM_LIMIT && cause != Cause.USER_AM_LIMIT) {
      return false;
    }
    GroupStatistics cluster = run.cluster();
    double totalMb = cluster.value("mean_total_mb");
    double totalVcores =
        cluster.value("peak_total_vcores") * totalMb / Math.max(1, cluster.value("peak_total_mb"));
    double usedMb = totalMb - (double) meanIdleMb;
    // Where vcores are booked and run out first, only a part of the idle memory can be used.
    double vcoresPerMb =
        cluster.value("mean_used_vcores") / Math.max(1, cluster.value("mean_used_mb"));
    double usableMb =
        run.consideredResources().contains(ResourceTypes.VCORES) && vcoresPerMb > 0
            ? Math.min(totalMb - cluster.value("mean_stranded_mb"), totalVcores / vcoresPerMb)
            : totalMb - cluster.value("mean_stranded_mb");
    double limitedMb =
        QueuePaths.leaves(run).values().stream()
            .filter(queue -> queue.unmetMsByCause().containsKey(cause))
            .mapToDouble(queue -> queue.value("peak_used_mb"))
            .sum();
    return usableMb - usedMb
        < Math.min(LEAST_SPARE_SHARE * usableMb, WORTHWHILE_GROWTH * limitedMb);
  }
}
