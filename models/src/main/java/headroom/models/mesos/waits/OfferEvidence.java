package headroom.models.mesos.waits;

import headroom.engine.input.Units;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Blame;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Limit;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains waits that come from how offers are made and answered. */
final class OfferEvidence {
  private static final String ROUNDS = "the offer rounds";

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
    Limit refusal =
        new Limit(
            "framework " + id,
            name(finding.agent()) + " has room, but " + id + " has turned it down.",
            Map.of(),
            List.of(),
            List.of());
    return with(refusal, framework, framework.refusedRoom());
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
    Limit order =
        new Limit(
            "the order of offers",
            arithmetic,
            Map.of(
                "frameworks",
                (double) frameworks.size(),
                "role_share",
                surroundings.allocator().share(role),
                "refuse_ms",
                (double) offer.refuseMs()),
            List.of(),
            List.of());
    ConfKey key = refusalKey(offer);
    if (key != null && rival != null) {
      order = with(order, rival, longerRefusal(key, offer.refuseMs()));
    }
    return joined(joined(order, weight(role, offer.client().role())), interval());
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
    return joined(
        new Limit(
            ROUNDS,
            "There was room and no limit, but what is freed waits for the next round.",
            Map.of(),
            List.of(),
            List.of()),
        interval());
  }

  /** Adds to a lack of room what Spark's executors have to do with it. */
  Limit withExecutors(Limit shortage, Framework waiting, Blame blame) {
    int type = types.names().indexOf(blame.resource());
    Limit limit = shortage;
    if (waiting.need().request().isMaster()) {
      limit =
          joined(
              limit,
              new Limit(
                  ROUNDS,
                  "The container is a Spark executor, with room for a task.",
                  Map.of(),
                  waiting.executorSizeKeys(type).stream().map(waiting.conf()::source).toList(),
                  List.of()));
    }
    if (type < 0 || blame.cause() == Cause.NO_NODE) {
      return limit;
    }
    long idle = frameworks.values().stream().mapToLong(framework -> framework.heldIdle(type)).sum();
    if (idle == 0) {
      return limit;
    }
    Framework largest =
        Collections.max(
            frameworks.values(), Comparator.comparingLong(framework -> framework.heldIdle(type)));
    limit =
        joined(
            limit,
            new Limit(
                ROUNDS,
                "Executors hold " + types.format(type, idle) + " that no task uses.",
                Map.of(),
                List.of(),
                List.of()));
    return with(limit, largest, largest.lessIdle(type).orElseThrow());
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
  private Limit weight(Role role, Role rival) {
    String path = role.path();
    for (int slash = path.lastIndexOf('/');
        slash > 0 && !rival.isWithin(surroundings.allocator().role(path.substring(0, slash)));
        slash = path.lastIndexOf('/')) {
      path = path.substring(0, slash);
    }
    if (rival.isWithin(surroundings.allocator().role(path))) {
      return new Limit(ROUNDS, "", Map.of(), List.of(), List.of());
    }
    String key = "mesos.weights." + path;
    double weight = config.allocator().weights().getOrDefault(path, 1.0);
    return new Limit(
        ROUNDS,
        "",
        Map.of("weight", weight),
        List.of(config.source(key, "1")),
        List.of(
            Map.of(
                key,
                BigDecimal.valueOf(weight)
                    .multiply(BigDecimal.valueOf(2))
                    .stripTrailingZeros()
                    .toPlainString())));
  }

  private Limit interval() {
    String key = "mesos." + MesosConfig.INTERVAL;
    long intervalMs = config.allocator().intervalMs();
    return new Limit(
        ROUNDS,
        "Rounds are " + Units.formatMs(intervalMs) + " apart.",
        Map.of("interval_ms", (double) intervalMs),
        List.of(config.source(key, "1s")),
        intervalMs < 200 ? List.of() : List.of(Map.of(key, Math.min(1000, intervalMs / 2) + "ms")));
  }

  private Limit flag(
      Finding finding, String arithmetic, String name, String fallback, String better) {
    Source source = config.source("mesos." + name, fallback);
    return new Limit(
        "role " + finding.role().path(),
        arithmetic,
        Map.of(),
        List.of(source),
        source.value().equals(better) ? List.of() : List.of(Map.of(source.property(), better)));
  }

  private static Limit with(Limit limit, Framework framework, Lever lever) {
    return joined(
        limit,
        new Limit(
            limit.scope(),
            lever.effect(),
            Map.of(),
            List.of(framework.conf().source(lever.key())),
            framework.conf().remedies(lever.key(), lever.betterValues())));
  }

  private static Limit joined(Limit first, Limit second) {
    Map<String, Double> operands = new TreeMap<>(first.operands());
    operands.putAll(second.operands());
    return new Limit(
        first.scope(),
        (first.arithmetic() + " " + second.arithmetic()).strip(),
        operands,
        Stream.concat(first.sources().stream(), second.sources().stream()).distinct().toList(),
        Stream.concat(first.remedies().stream(), second.remedies().stream()).toList());
  }

  private String name(Agent agent) {
    return surroundings.node(agent).name();
  }
}
