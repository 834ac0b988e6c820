package headroom.models.mesos.waits;

import headroom.engine.input.Units;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Blame;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Limit;
import headroom.engine.waits.LimitDraft;
import headroom.engine.waits.Source;
import headroom.models.mesos.allocator.Agent;
import headroom.models.mesos.allocator.Answer;
import headroom.models.mesos.allocator.Client;
import headroom.models.mesos.allocator.Prospect;
import headroom.models.mesos.allocator.Reply;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.ConfKey;
import headroom.models.mesos.config.MesosConfig;
import headroom.models.mesos.framework.Framework;
import headroom.models.mesos.framework.Lever;
import headroom.models.mesos.framework.Surroundings;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Explains waits that come from how offers are made and answered. */
final class OfferEvidence {

  private final Surroundings surroundings;
  private final MesosConfig config;
  private final Map<Client, Framework> frameworks;
  private final ResourceTypes types;

  OfferEvidence(Surroundings surroundings, MesosConfig config, Map<Client, Framework> frameworks) {
    this.surroundings = surroundings;
    this.config = config;
    this.frameworks = frameworks;
    types = surroundings.cluster().topology().types();
  }

  Limit gpuFilter(Finding finding) {
    return flag(
        finding,
        "Only agents with GPUs have room, such as "
            + name(finding.agent())
            + ". They are offered only to frameworks that use GPUs.",
        MesosConfig.FILTER_GPUS,
        "true",
        "false");
  }

  Limit minAllocatable(Finding finding) {
    Resources offerable =
        Prospect.offerable(finding.agent(), finding.role(), surroundings.allocator().quotas());
    return flag(
        finding,
        "%s has room (%s and %s), but less than the smallest offer that the allocator makes."
            .formatted(
                name(finding.agent()),
                types.format(Resources.VCORES, offerable.vcores()),
                Units.formatMb(offerable.memoryMb())),
        MesosConfig.MIN_ALLOCATABLE,
        MesosConfig.DEFAULT_MIN_ALLOCATABLE,
        MesosConfig.DEFAULT_MIN_ALLOCATABLE);
  }

  Limit ownRefusal(Finding finding) {
    Framework framework = finding.framework();
    String id = framework.app().spec().id();
    var draft =
        new LimitDraft()
            .about("framework " + id)
            .say(name(finding.agent()) + " has room, but " + id + " has turned it down.");
    addLever(draft, framework, framework.refusedRoom());
    return draft.toLimit();
  }

  Limit behind(Finding finding) {
    Answer offer = Objects.requireNonNull(finding.agent().lastAnswer());
    Framework rival = frameworks.get(offer.client());
    Role role = finding.role();
    boolean declined = offer.reply() != Reply.LAUNCHED;
    String arithmetic =
        "%s has room, but was offered to %s in the role %s, which %s. An agent goes to the lowest share that has no filter on it, and %d frameworks are registered."
            .formatted(
                name(finding.agent()),
                rival == null ? "another framework" : rival.app().spec().id(),
                offer.client().role().path(),
                declined ? "declined it (" + offer.reply().label() + ")" : "used part of it",
                frameworks.size());
    var draft =
        new LimitDraft()
            .about("the order of offers")
            .say(arithmetic)
            .operand("frameworks", frameworks.size())
            .operand("role_share", surroundings.allocator().share(role))
            .operand("refuse_ms", (double) offer.refuseMs());
    ConfKey key = refusalKey(offer);
    if (key != null && rival != null) {
      addLever(draft, rival, longerRefusal(key, offer.refuseMs()));
    }
    addWeight(draft, role, offer.client().role());
    addInterval(draft);
    return draft.toLimit();
  }

  /**
   * Returns the property that brings a framework back for an offer that it has declined, if any.
   */
  @Nullable ConfKey refusalKey(Answer offer) {
    Framework rival = frameworks.get(offer.client());
    return rival == null || offer.reply() == Reply.LAUNCHED
        ? null
        : rival.refusalKey(offer.reply());
  }

  Limit pace() {
    var draft =
        new LimitDraft()
            .about("the offer rounds")
            .say("There was room and no limit, but what is freed waits for the next round.");
    addInterval(draft);
    return draft.toLimit();
  }

  /** Adds to a lack of room what Spark's executors have to do with it. */
  Limit withExecutors(Limit shortage, Framework waiting, Blame blame) {
    int type = types.names().indexOf(blame.resource());
    var draft = new LimitDraft(shortage);
    if (waiting.need().request().isMaster()) {
      draft.say("The container is a Spark executor, with room for a task.");
      waiting.executorSizeKeys(type).forEach(key -> draft.cite(waiting.conf().source(key)));
    }
    if (type >= 0 && blame.cause() != Cause.NO_NODE) {
      addIdleExecutors(draft, type);
    }
    return draft.toLimit();
  }

  private void addIdleExecutors(LimitDraft draft, int type) {
    long idle = frameworks.values().stream().mapToLong(framework -> framework.heldIdle(type)).sum();
    if (idle == 0) {
      return;
    }
    Framework largest =
        Collections.max(
            frameworks.values(), Comparator.comparingLong(framework -> framework.heldIdle(type)));
    draft.say("Executors hold " + types.format(type, idle) + " that no task uses.");
    addLever(draft, largest, largest.lessIdle(type).orElseThrow());
  }

  private static Lever longerRefusal(ConfKey key, long refuseMs) {
    return new Lever(
        key,
        "The filter that the decline left lasts " + Units.formatMs(refuseMs) + ".",
        LongStream.of(30, 120, 600, 3600)
            .filter(seconds -> seconds * 1000 >= 2 * refuseMs)
            .limit(3)
            .mapToObj(seconds -> seconds + (key == ConfKey.REFUSE_SECONDS ? "" : "s"))
            .toList());
  }

  /** Weights count only among siblings, so the one that matters is where the two paths part. */
  private void addWeight(LimitDraft draft, Role role, Role rival) {
    String path = role.path();
    for (int slash = path.lastIndexOf('/');
        slash > 0 && !rival.isWithin(surroundings.allocator().role(path.substring(0, slash)));
        slash = path.lastIndexOf('/')) {
      path = path.substring(0, slash);
    }
    if (rival.isWithin(surroundings.allocator().role(path))) {
      return;
    }
    String key = "mesos.weights." + path;
    double weight = config.allocator().weights().getOrDefault(path, 1.0);
    BigDecimal doubled = BigDecimal.valueOf(weight).multiply(BigDecimal.valueOf(2));
    draft
        .operand("weight", weight)
        .cite(config.source(key, "1"))
        .suggest(key, doubled.stripTrailingZeros().toPlainString());
  }

  private void addInterval(LimitDraft draft) {
    String key = "mesos." + MesosConfig.INTERVAL;
    long intervalMs = config.allocator().intervalMs();
    draft
        .say("Rounds are " + Units.formatMs(intervalMs) + " apart.")
        .operand("interval_ms", (double) intervalMs)
        .cite(config.source(key, "1s"));
    if (intervalMs >= 200) {
      draft.suggest(key, Math.min(1000, intervalMs / 2) + "ms");
    }
  }

  private Limit flag(
      Finding finding, String arithmetic, String name, String fallback, String better) {
    Source source = config.source("mesos." + name, fallback);
    var draft =
        new LimitDraft().about("role " + finding.role().path()).say(arithmetic).cite(source);
    if (!source.value().equals(better)) {
      draft.suggest(source.property(), better);
    }
    return draft.toLimit();
  }

  private static void addLever(LimitDraft draft, Framework framework, Lever lever) {
    draft.say(lever.effect()).cite(framework.conf().source(lever.key()));
    framework.conf().remedies(lever.key(), lever.betterValues()).forEach(draft::suggest);
  }

  private String name(Agent agent) {
    return surroundings.node(agent).name();
  }
}
