package headroom.models.fifo;

import static headroom.engine.results.QueueState.BLANK;

import headroom.engine.QueueView;
import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.resources.Resources;
import headroom.engine.results.QueueLimits;
import headroom.engine.results.QueueState;
import headroom.engine.results.UserState;
import headroom.models.calculator.DefaultCalculator;

/** The only queue. It has the whole cluster and no limits. */
final class FifoQueue implements QueueView {
  static final String NAME = "default";

  private static final UserState NO_LIMITS = new UserState(BLANK, BLANK, 1);

  private final Cluster cluster;

  FifoQueue(Cluster cluster) {
    this.cluster = cluster;
  }

  @Override
  public String path() {
    return NAME;
  }

  @Override
  public QueueState state() {
    Resources total = cluster.topology().total().snapshot();
    Resources free = cluster.topology().defaultPartition().free();
    double share = new DefaultCalculator().share(total, total.minus(free));
    Resources headroom = free.max(cluster.topology().types().zero());
    return new QueueState(
        cluster.liveApps(), BLANK, BLANK, BLANK, total, total, headroom, null, share, 1, 0);
  }

  @Override
  public UserState user(App app) {
    return NO_LIMITS;
  }

  @Override
  public QueueLimits limits(int activeUsers) {
    Resources total = cluster.topology().total().snapshot();
    return new QueueLimits(NAME, total, total, BLANK, BLANK, BLANK, BLANK, BLANK, total.memoryMb());
  }
}
