package headroom.models.fair;

import static headroom.engine.results.QueueState.BLANK;

import headroom.engine.QueueView;
import headroom.engine.cluster.App;
import headroom.engine.resources.Resources;
import headroom.engine.results.QueueLimits;
import headroom.engine.results.QueueState;
import headroom.engine.results.UserState;
import headroom.models.calculator.Calculator;
import headroom.models.fair.config.Policy;
import headroom.models.fair.queues.AmLimit;
import headroom.models.fair.queues.FairLeaf;
import headroom.models.fair.queues.FairParent;
import headroom.models.fair.queues.FairQueue;

/** A leaf queue as the tables see it. {@code appsPerUser} is the default for all users. */
record FairLeafView(FairLeaf leaf, SteadyShares steadyShares, int appsPerUser)
    implements QueueView {
  @Override
  public String path() {
    return leaf.path();
  }

  @Override
  public QueueState state() {
    Resources total = leaf.context.total;
    Resources guarantee = steadyShares.of(leaf);
    Calculator calculator = leaf.settings.policy().calculator();
    Resources headroom = free();
    for (FairQueue queue = leaf; queue != null; queue = queue.parent) {
      headroom = headroom.min(queue.underMaximum);
    }
    return new QueueState(
        leaf.runnableApps(),
        leaf.amLimit.used.memoryMb(),
        amLimitMb(leaf.amLimit.base(Resources.MEMORY)),
        BLANK,
        guarantee,
        reachableMaximum(),
        headroom.max(leaf.context.zero),
        leaf.fairShare.snapshot(),
        calculator.share(total, leaf.used),
        Policy.FAIR.calculator().share(total, guarantee),
        0);
  }

  @Override
  public UserState user(App app) {
    return new UserState(BLANK, leaf.headroom(Resources.MEMORY), 1);
  }

  /** With nothing allocated, the queue of the active users is the only one with a fair share. */
  @Override
  public QueueLimits limits(int activeUsers) {
    long maxApps = Integer.MAX_VALUE;
    for (FairQueue queue = leaf; queue != null; queue = queue.parent) {
      maxApps = Math.min(maxApps, queue.settings.maxRunningApps().value());
    }
    long maxAppsPerUser = Math.min(maxApps, appsPerUser);
    long shareMb = shareAloneMb(leaf);
    long withinMaximumMb = Math.min(leaf.context.total.memoryMb(), leaf.maximum().memoryMb());
    return new QueueLimits(
        path(),
        steadyShares.of(leaf),
        reachableMaximum(),
        amLimitMb(shareMb == 0 ? withinMaximumMb : shareMb),
        BLANK,
        blankIfUnlimited(maxApps),
        blankIfUnlimited(maxAppsPerUser),
        BLANK,
        Math.min(shareMb, withinMaximumMb));
  }

  private static long shareAloneMb(FairQueue queue) {
    FairParent parent = queue.parent;
    return parent == null
        ? queue.context.total.memoryMb()
        : parent
            .shares(shareAloneMb(parent), Resources.MEMORY, queue::equals)[
            parent.children.indexOf(queue)];
  }

  private long amLimitMb(long baseMb) {
    float share = leaf.settings.maxAmShare().value();
    return share < 0 ? BLANK : AmLimit.limit(baseMb, share);
  }

  private Resources reachableMaximum() {
    Resources maximum = leaf.context.total;
    for (FairQueue queue = leaf; queue != null; queue = queue.parent) {
      maximum = maximum.min(queue.maximum());
    }
    return maximum;
  }

  private Resources free() {
    return leaf.context.cluster.topology().defaultPartition().free();
  }

  private static long blankIfUnlimited(long apps) {
    return apps == Integer.MAX_VALUE ? BLANK : apps;
  }
}
