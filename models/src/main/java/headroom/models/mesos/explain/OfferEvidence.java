package headroom.models.mesos.explain;

import headroom.engine.conf.ConfKey;
import headroom.engine.input.Units;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Limit;
import headroom.engine.waits.LimitBuilder;
import headroom.engine.waits.Source;
import headroom.engine.waits.WaitReason;
import headroom.models.mesos.allocator.Agent;
import headroom.models.mesos.allocator.AllocatorClient;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.OfferOutcome;
import headroom.models.mesos.allocator.OfferPreview;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.MesosConfig;
import headroom.models.mesos.framework.Framework;
import headroom.models.mesos.framework.MesosContext;
import headroom.models.mesos.framework.SparkFramework;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Explains waits that come from how offers are made and answered. */
final class OfferEvidence {

  private final MesosContext context;
  private final MesosConfig config;
  private final Map<AllocatorClient, Framework> frameworks;
  private final ResourceTypes types;

  OfferEvidence(MesosContext context, MesosConfig config) {
    this.context = context;
    this.config = config;
    frameworks = context.frameworks();
    types = context.cluster().topology().types();
  }

  Limit gpuFilter(ClosestAgent closest) {
    return flag(
        closest,
        "Only agents with GPUs have room, such as "
            + name(closest.agent())
            + ". They are offered only to frameworks that use GPUs.",
        MesosConfig.FILTER_GPUS,
        "true",
        "false");
  }

  Limit minAllocatable(ClosestAgent closest) {
    Resources offerable =
        OfferPreview.offerable(closest.agent(), closest.role(), context.allocator().quotas());
    return flag(
        closest,
        "%s has room (%s and %s), but less than the smallest offer that the allocator makes."
            .formatted(
                name(closest.agent()),
                types.format(Resources.VCORES, offerable.vcores()),
                Units.formatMb(offerable.memoryMb())),
        MesosConfig.MIN_ALLOCATABLE,
        MesosConfig.DEFAULT_MIN_ALLOCATABLE,
        MesosConfig.DEFAULT_MIN_ALLOCATABLE);
  }

  Limit ownRefusal(ClosestAgent closest) {
    Framework framework = closest.framework();
    String id = framework.app().spec().id();
    var builder =
        new LimitBuilder()
            .about("framework " + id)
            .say(name(closest.agent()) + " has room, but " + id + " has turned it down.");
    FrameworkAdvice.addOwnRefusal(builder, framework);
    return builder.build();
  }

  Limit behind(ClosestAgent closest) {
    Offer offer = Objects.requireNonNull(closest.agent().lastOffer());
    Framework rival = frameworks.get(offer.client());
    Role role = closest.role();
    boolean declined = offer.outcome() != OfferOutcome.LAUNCHED;
    String arithmetic =
        "%s has room, but was offered to %s in the role %s, which %s. An agent goes to the lowest share that has no filter on it, and %d frameworks are registered."
            .formatted(
                name(closest.agent()),
                rival == null ? "another framework" : rival.app().spec().id(),
                offer.client().role().path(),
                declined ? "declined it (" + offer.outcome().label() + ")" : "used part of it",
                frameworks.size());
    var builder =
        new LimitBuilder()
            .about("the order of offers")
            .say(arithmetic)
            .operand("frameworks", frameworks.size())
            .operand("role_share", context.allocator().share(role))
            .operand("refuse_ms", (double) offer.refuseMs());
    ConfKey key = refusalKey(offer);
    if (key != null && rival != null) {
      FrameworkAdvice.addLongerRefusal(builder, rival, key, offer.refuseMs());
    }
    addWeight(builder, role, offer.client().role());
    addInterval(builder);
    return builder.build();
  }

  /**
   * Returns the property that brings a framework back for an offer that it has declined, if any.
   */
  @Nullable ConfKey refusalKey(Offer offer) {
    Framework rival = frameworks.get(offer.client());
    return rival == null ? null : FrameworkAdvice.refusalKey(rival, offer.outcome());
  }

  Limit pace() {
    var builder =
        new LimitBuilder()
            .about("the offer rounds")
            .say("There was room and no limit, but what is freed waits for the next round.");
    addInterval(builder);
    return builder.build();
  }

  /** Adds to a lack of room what Spark's executors have to do with it. */
  Limit withExecutors(Limit shortage, Framework waiting, WaitReason reason) {
    int type = types.names().indexOf(reason.resource());
    var builder = new LimitBuilder(shortage);
    if (waiting instanceof SparkFramework framework) {
      builder.say("The container is a Spark executor, with room for a task.");
      FrameworkAdvice.executorSizeKeys(framework.spark(), type)
          .forEach(key -> builder.cite(waiting.options().conf().source(key)));
    }
    if (type >= 0 && reason.cause() != Cause.NO_NODE) {
      addIdleExecutors(builder, type);
    }
    return builder.build();
  }

  private void addIdleExecutors(LimitBuilder builder, int type) {
    ToLongFunction<Framework> heldIdle = framework -> FrameworkAdvice.heldIdle(framework, type);
    long idle = frameworks.values().stream().mapToLong(heldIdle).sum();
    if (idle == 0) {
      return;
    }
    Framework largest = Collections.max(frameworks.values(), Comparator.comparingLong(heldIdle));
    builder.say("Executors hold " + types.format(type, idle) + " that no task uses.");
    FrameworkAdvice.addLessIdle(builder, (SparkFramework) largest, types);
  }

  /** Weights count only among siblings, so the one that matters is where the two paths part. */
  private void addWeight(LimitBuilder builder, Role role, Role rival) {
    String path = role.path();
    for (int slash = path.lastIndexOf('/');
        slash > 0 && !rival.isWithin(context.allocator().role(path.substring(0, slash)));
        slash = path.lastIndexOf('/')) {
      path = path.substring(0, slash);
    }
    if (rival.isWithin(context.allocator().role(path))) {
      return;
    }
    String key = "mesos.weights." + path;
    double weight = config.allocator().weights().getOrDefault(path, 1.0);
    BigDecimal doubled = BigDecimal.valueOf(weight).multiply(BigDecimal.valueOf(2));
    builder
        .operand("weight", weight)
        .cite(config.source(key, "1"))
        .suggest(key, doubled.stripTrailingZeros().toPlainString());
  }

  private void addInterval(LimitBuilder builder) {
    String key = "mesos." + MesosConfig.INTERVAL;
    long intervalMs = config.allocator().intervalMs();
    builder
        .say("Rounds are " + Units.formatMs(intervalMs) + " apart.")
        .operand("interval_ms", (double) intervalMs)
        .cite(config.source(key, "1s"));
    if (intervalMs >= 200) {
      builder.suggest(key, Math.min(1000, intervalMs / 2) + "ms");
    }
  }

  private Limit flag(
      ClosestAgent closest, String arithmetic, String name, String fallback, String better) {
    Source source = config.source("mesos." + name, fallback);
    var builder =
        new LimitBuilder().about("role " + closest.role().path()).say(arithmetic).cite(source);
    if (!source.value().equals(better)) {
      builder.suggest(source.property(), better);
    }
    return builder.build();
  }

  private String name(Agent agent) {
    return context.node(agent).name();
  }
}
