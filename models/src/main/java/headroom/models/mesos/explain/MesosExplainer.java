package headroom.models.mesos.explain;

import headroom.engine.cluster.Cluster;
import headroom.engine.conf.ConfKey;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.Cause;
import headroom.engine.waits.FreeSpaceExplainer;
import headroom.engine.waits.Limit;
import headroom.engine.waits.LimitBuilder;
import headroom.engine.waits.WaitExplainer;
import headroom.engine.waits.WaitGroup;
import headroom.engine.waits.WaitReason;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.OfferPreview;
import headroom.models.mesos.allocator.Quotas;
import headroom.models.mesos.config.MesosConfig;
import headroom.models.mesos.framework.Framework;
import headroom.models.mesos.framework.MesosContext;
import headroom.models.mesos.framework.NextLaunch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names the cause for which a framework's first waiting task has not been launched. */
public final class MesosExplainer implements WaitExplainer {
  private static final long SECOND_MS = 1000;

  private final Cluster cluster;
  private final Quotas quotas;
  private final FreeSpaceExplainer freeSpace;
  private final ObstacleSearch obstacles;
  private final QuotaEvidence quotaEvidence;
  private final OfferEvidence offerEvidence;
  private long updatedVersion = -1;
  private long expiryMs = Scenario.NEVER;

  public MesosExplainer(MesosContext context, MesosConfig config) {
    cluster = context.cluster();
    quotas = context.allocator().quotas();
    freeSpace = new FreeSpaceExplainer(cluster, type -> true);
    obstacles = new ObstacleSearch(context);
    quotaEvidence = new QuotaEvidence(context, config, freeSpace);
    offerEvidence = new OfferEvidence(context, config);
  }

  /** Returns when a reason that it gave will stop holding through the passing of time alone. */
  public long expiryMs() {
    return expiryMs;
  }

  /** Has all waits explained anew if a reason has expired. */
  public void checkExpiry() {
    if (cluster.nowMs() >= expiryMs) {
      expiryMs = Scenario.NEVER;
      cluster.schedulerStateChanged();
    }
  }

  @Override
  public WaitReason reasonFor(WaitGroup group) {
    Framework framework = Framework.of(group.app());
    WaitReason shortage = shortage(framework.nextLaunch());
    ClosestAgent closest = find(framework, shortage);
    if (closest == null) {
      return Objects.requireNonNull(shortage);
    }
    return switch (closest.obstacle()) {
      case RESERVATION, QUOTA_LIMIT, OTHERS_GUARANTEES -> quotaEvidence.reason(closest);
      case GPU_FILTER -> filter("mesos." + MesosConfig.FILTER_GPUS);
      case MIN_ALLOCATABLE -> filter("mesos." + MesosConfig.MIN_ALLOCATABLE);
      case OWN_CAP -> filter(Objects.requireNonNull(FrameworkAdvice.ownCap(framework)).property());
      case OWN_FILTER -> {
        expireAt(
            OfferPreview.filteredUntilMs(
                closest.agent(), framework.client(), quotas, cluster.nowMs()));
        yield filter(FrameworkAdvice.filterKey(framework).property());
      }
      case NONE -> behindOrPace(group, closest);
    };
  }

  @Override
  public Limit describe(WaitGroup group, WaitReason reason) {
    Framework framework = Framework.of(group.app());
    NextLaunch next = framework.nextLaunch();
    ClosestAgent closest = find(framework, shortage(next));
    if (closest == null) {
      return next.absentResource().isEmpty()
          ? offerEvidence.withExecutors(
              freeSpace.describe(next.request(), reason, next.partitions()), framework, reason)
          : new LimitBuilder()
              .about("the cluster")
              .say("A task needs " + next.absentResource() + ", which no node has.")
              .build();
    }
    return switch (closest.obstacle()) {
      case RESERVATION, QUOTA_LIMIT, OTHERS_GUARANTEES -> quotaEvidence.describe(closest);
      case GPU_FILTER -> offerEvidence.gpuFilter(closest);
      case MIN_ALLOCATABLE -> offerEvidence.minAllocatable(closest);
      case OWN_CAP, OWN_FILTER -> offerEvidence.ownRefusal(closest);
      case NONE ->
          reason.cause() == Cause.BEHIND ? offerEvidence.behind(closest) : offerEvidence.pace();
    };
  }

  private @Nullable WaitReason shortage(NextLaunch next) {
    return next.absentResource().isEmpty()
        ? freeSpace.shortage(next.request().size(), next.partitions())
        : new WaitReason(Cause.NO_NODE, next.absentResource(), "");
  }

  private @Nullable ClosestAgent find(Framework framework, @Nullable WaitReason shortage) {
    if (updatedVersion != cluster.version()) {
      updatedVersion = cluster.version();
      quotas.update();
    }
    return obstacles.closest(framework, /* anywhere= */ shortage == null);
  }

  /** It is behind if the agent was offered to another in the last second, used or not. */
  private WaitReason behindOrPace(WaitGroup group, ClosestAgent closest) {
    Offer latest = closest.agent().lastOffer();
    if (latest == null
        || cluster.nowMs() - latest.timeMs() >= SECOND_MS
        || (group.size() == 1 && latest.client() == closest.framework().client())) {
      return WaitReason.PACE;
    }
    expireAt(latest.timeMs() + SECOND_MS);
    ConfKey refusal = offerEvidence.refusalKey(latest);
    return refusal == null
        ? WaitReason.BEHIND
        : new WaitReason(Cause.BEHIND, "", refusal.property());
  }

  private void expireAt(long timeMs) {
    expiryMs = Math.min(expiryMs, timeMs);
  }

  private static WaitReason filter(String property) {
    return new WaitReason(Cause.OFFER_FILTER, "", property);
  }
}
