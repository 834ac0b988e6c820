package headroom.models.capacity;

import headroom.engine.cluster.Partition;
import headroom.engine.cluster.Request;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Blame;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Judge;
import headroom.engine.waits.Limit;
import headroom.engine.waits.Room;
import headroom.engine.waits.WaitGroup;
import headroom.models.calculator.Arithmetic;
import headroom.models.capacity.config.QueueProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which limit, if any, keeps a request waiting. */
final class CapacityJudge implements Judge {
  private static final Attempt.Standing[] STANDINGS = Attempt.Standing.values();

  private final Context context;
  private final ParallelApps parallelApps;
  private final Room room;
  private final Blame assignmentsPerHeartbeat;

  /** By partition: itself alone; and the default partition with those that lend to it. */
  private final List<List<Partition>> alone;

  private final List<Partition> defaultAndLending = new ArrayList<>();

  /** Blames by cause, property and resource type, made once for each queue and partition. */
  private final Map<QueueBooks, @Nullable Blame[]> blames = new HashMap<>();

  /** The limits that have a queue's property behind them. */
  enum QueueLimit {
    PARALLEL_APPS(Cause.PARALLEL_APPS, QueueProperty.MAX_PARALLEL_APPS),
    MASTERS(Cause.AM_LIMIT, QueueProperty.AM_PERCENT),
    USER_MASTERS(Cause.USER_AM_LIMIT, QueueProperty.AM_PERCENT),
    MAXIMUM(Cause.QUEUE_MAX, QueueProperty.MAXIMUM_CAPACITY),
    USER_FACTOR(Cause.USER_LIMIT, QueueProperty.USER_LIMIT_FACTOR),
    USER_SHARE(Cause.USER_LIMIT, QueueProperty.USER_LIMIT_PERCENT);

    static final int COUNT = values().length;
    final Cause cause;
    final QueueProperty property;

    QueueLimit(Cause cause, QueueProperty property) {
      this.cause = cause;
      this.property = property;
    }
  }

  /** The limit that was last blamed, and on whose books; null if it was a user's quota. */
  private @Nullable QueueLimit blamedLimit;

  private @Nullable QueueBooks blamedBooks;

  CapacityJudge(Context context, ParallelApps parallelApps) {
    this.context = context;
    this.parallelApps = parallelApps;
    room = new Room(context.cluster, context.calculator::considers);
    assignmentsPerHeartbeat = new Blame(Cause.PACE, "", PaceEvidence.source(context).property());
    alone = context.topology.partitions().stream().map(List::of).toList();
    defaultAndLending.add(context.topology.defaultPartition());
    defaultAndLending.addAll(context.lendingPartitions);
  }

  @Override
  public Blame judge(WaitGroup group) {
    Attempt attempt = CapacityApp.attemptOf(group.app());
    return switch (STANDINGS[group.tag()]) {
      case AWAITS_PARALLEL_SLOT -> judgeHeldBack(attempt);
      case AWAITS_ACTIVATION ->
          context.topology.presentNodes() == 0
              ? judgeActive(group, attempt)
              : judgePending(attempt);
      case ACTIVE -> judgeActive(group, attempt);
    };
  }

  @Override
  public Limit describe(WaitGroup group, Blame blame) {
    if (blame.property().isEmpty() || blame.cause() == Cause.PACE) {
      Limit general = room.describe(group, blame, partitionsFor(group.request()));
      return blame.cause() == Cause.PACE ? PaceEvidence.extend(general, context) : general;
    }
    Attempt attempt = CapacityApp.attemptOf(group.app());
    if (blamedLimit == null || blamedBooks == null) {
      return AdmissionEvidence.userQuota(attempt.user, parallelApps.quota(attempt.user.name));
    }
    int type =
        Math.max(Resources.MEMORY, context.topology.types().names().indexOf(blame.resource()));
    return switch (blamedLimit) {
      case PARALLEL_APPS -> AdmissionEvidence.queueQuota(blamedBooks.queue);
      case MASTERS -> new AdmissionEvidence(attempt, type).masters();
      case USER_MASTERS -> new AdmissionEvidence(attempt, type).userMasters();
      case MAXIMUM -> new UsageEvidence(attempt, group.request(), blamedBooks, type).maximum();
      case USER_FACTOR ->
          new UsageEvidence(attempt, group.request(), blamedBooks, type).userFactor();
      case USER_SHARE -> new UsageEvidence(attempt, group.request(), blamedBooks, type).userShare();
    };
  }

  private Blame judgeHeldBack(Attempt attempt) {
    CapacityQueue full = ParallelApps.fullQueue(attempt.leaf);
    ParallelApps.Quota quota = parallelApps.quota(attempt.user.name);
    if (full == null && quota.limit != Integer.MAX_VALUE) {
      blamedLimit = null;
      return quota.blame;
    }
    return blame(
        QueueLimit.PARALLEL_APPS,
        (full == null ? attempt.leaf : full).books[Context.DEFAULT_PARTITION],
        -1);
  }

  private Blame judgePending(Attempt attempt) {
    LeafBooks books = attempt.leaf.books(attempt.masterPartition);
    int type = room.shortType(books.amUsed.plus(attempt.masterSize), books.amLimit);
    if (type >= 0) {
      return blame(QueueLimit.MASTERS, books, type);
    }
    Resources wanted = attempt.user.amUsed[books.partition.number()].plus(attempt.masterSize);
    return blame(QueueLimit.USER_MASTERS, books, scarcestType(wanted, books.share.guarantee()));
  }

  private Blame judgeActive(WaitGroup group, Attempt attempt) {
    Request request = group.request();
    List<Partition> partitions = partitionsFor(request);
    Blame shortage = room.shortage(request.size(), partitions);
    if (shortage != null) {
      return shortage;
    }
    Blame limit = null;
    // The request's own partition comes last, so that its limit is the one that is blamed.
    for (int i = partitions.size() - 1; i >= 0; i--) {
      Partition partition = partitions.get(i);
      if (partitions.size() == 1
          || room.shortage(request.size(), alone.get(partition.number())) == null) {
        limit = bindingLimit(attempt, request, partition);
        if (limit == null) {
          break;
        }
      }
    }
    return limit == null ? judgeTurn(group, partitions) : limit;
  }

  private Blame judgeTurn(WaitGroup group, List<Partition> partitions) {
    Blame turn = room.turn(group, partitions);
    if (turn.cause() != Cause.PACE) {
      return turn;
    }
    long intervalAgoMs = context.cluster.nowMs() - context.yarn.heartbeats().intervalMs();
    if (context.pace.lastCutShortMs() >= intervalAgoMs) {
      return assignmentsPerHeartbeat;
    }
    // If every node has been heard in vain, another's request or reservation blocks the queue.
    boolean heardInVain =
        Math.max(group.awaitsTurnSinceMs(), context.cluster.grants().lastMs()) < intervalAgoMs;
    return heardInVain && context.cluster.liveApps() > 1 ? Blame.BEHIND : turn;
  }

  private @Nullable Blame bindingLimit(Attempt attempt, Request request, Partition partition) {
    LeafBooks books = attempt.leaf.books(partition);
    boolean borrowing = partition != request.partition();
    // A container can take the place of one reservation, however many the application holds.
    Resources reserved =
        context.settings.continueLooking()
            ? attempt.reserved[partition.number()].min(request.size())
            : context.none;
    Blame maximum =
        borrowing ? null : highestMaximumInTheWay(books, request.size().minus(reserved));
    if (maximum != null) {
      return maximum;
    }
    Resources shared =
        attempt.leaf.userLimits.compute(
            books, borrowing ? UserLimits.Kind.BORROWERS : UserLimits.Kind.ACTIVE_USERS);
    Resources limit = attempt.user.weighted(shared);
    Resources used = attempt.user.used[partition.number()].minus(reserved);
    if (context.compare(used, limit) <= 0) {
      return null;
    }
    boolean capped =
        !borrowing && context.calculator.compare(partition.total(), shared, books.userCap) >= 0;
    return blame(
        capped ? QueueLimit.USER_FACTOR : QueueLimit.USER_SHARE, books, scarcestType(used, limit));
  }

  /** A maximum of the whole partition is no limit: what fills it is others' reservations. */
  private @Nullable Blame highestMaximumInTheWay(QueueBooks books, Resources growth) {
    if (books.parent == null) {
      return null;
    }
    Blame above = highestMaximumInTheWay(books.parent, growth);
    Resources maximum = books.share.maximum();
    if (above != null || context.calculator.fitsIn(books.partition.total(), maximum)) {
      return above;
    }
    int type = room.shortType(books.used.plus(growth), maximum);
    return type < 0 ? null : blame(QueueLimit.MAXIMUM, books, type);
  }

  private List<Partition> partitionsFor(Request request) {
    boolean mayBorrow =
        request.partition().number() == Context.DEFAULT_PARTITION
            && (!request.isMaster() || context.mastersMayBorrow);
    return mayBorrow ? defaultAndLending : alone.get(request.partition().number());
  }

  /** Returns the considered type of which the largest part of a limit is taken. */
  private int scarcestType(Resources used, Resources limit) {
    int scarcest = Resources.MEMORY;
    for (int type = Resources.VCORES; type < used.types(); type++) {
      if (context.calculator.considers(type)
          && limit.get(type) > 0
          && Arithmetic.quotient(used.get(type), limit.get(type))
              > Arithmetic.quotient(used.get(scarcest), limit.get(scarcest))) {
        scarcest = type;
      }
    }
    return scarcest;
  }

  /** Returns the blame of a limit on a resource type, or on none for -1. */
  private Blame blame(QueueLimit limit, QueueBooks books, int type) {
    blamedLimit = limit;
    blamedBooks = books;
    @Nullable Blame[] made =
        blames.computeIfAbsent(books, key -> new Blame[QueueLimit.COUNT * key.used.types()]);
    int index = Math.max(0, type) * QueueLimit.COUNT + limit.ordinal();
    Blame blame = made[index];
    if (blame == null) {
      String resource = type < 0 ? "" : context.topology.types().names().get(type);
      blame =
          new Blame(
              limit.cause,
              resource,
              books.queue.config.source(limit.property, books.partition).property());
      made[index] = blame;
    }
    return blame;
  }
}
