package headroom.models.fair;

import headroom.engine.cluster.Account;
import headroom.engine.cluster.Cluster;
import headroom.engine.input.Units;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Limit;
import headroom.engine.waits.Source;
import headroom.models.fair.config.AmountSyntax;
import headroom.models.fair.config.Bound;
import headroom.models.fair.config.Element;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Puts a limit that binds into numbers and words, and works out the settings that would lift it.
 */
final class LimitEvidence {
  private static final int PERCENT = 100;

  private final Cluster cluster;
  private final ResourceTypes types;
  private final AmountSyntax syntax;

  LimitEvidence(Cluster cluster) {
    this.cluster = cluster;
    types = cluster.topology().types();
    syntax = new AmountSyntax(types);
  }

  Limit ofRunningApps(Attempt attempt) {
    FairQueue queue = attempt.user.isAtLimit() ? null : attempt.leaf.firstAtAppLimit();
    Bound<Integer> limit = queue == null ? attempt.user.limit : queue.settings.maxRunningApps();
    String scope =
        queue == null ? "user " + attempt.master.app().spec().user() : "queue " + queue.path();
    int waiting = queue == null ? attempt.user.heldBack.size() : heldBack(queue);
    Source source = limit.source();
    long running = Math.max(0, limit.value());
    List<Map<String, String>> remedies =
        LongStream.of(running + (waiting + 1) / 2, running + waiting)
            .distinct()
            .mapToObj(apps -> Map.of(source.property(), Long.toString(apps)))
            .toList();
    return new Limit(
        scope,
        "The "
            + scope
            + " may run "
            + running
            + " at once ("
            + name(source)
            + "), and does; "
            + waiting
            + " more "
            + (waiting == 1 ? "waits" : "wait")
            + " for one of those applications to end.",
        Map.of("limit_apps", (double) running, "waiting_apps", (double) waiting),
        List.of(source),
        remedies);
  }

  Limit ofAmLimit(LeafQueue leaf, Resources master, int type) {
    AmLimit limit = leaf.amLimit;
    Bound<Float> share = leaf.settings.maxAmShare();
    long base = limit.base(type);
    long held = limit.used.get(type);
    long needed = held + master.get(type) * Math.max(1, waitingMasters(leaf));
    String origin =
        limit.followsFree(type)
            ? "what is free within its maximum, since it has no fair share of that resource"
            : "its fair share";
    String arithmetic =
        "The AM limit of "
            + leaf.path()
            + " is "
            + Units.formatNumber(share.value())
            + " × "
            + types.format(type, base)
            + " = "
            + types.format(type, limit.limit(type))
            + ": "
            + name(share.source())
            + " times "
            + origin
            + ". Its masters hold "
            + types.format(type, held)
            + ", and one more would make "
            + types.format(type, held + master.get(type))
            + ". With all that wait they need "
            + types.format(type, needed)
            + ".";
    // A key for a queue that is not declared would declare it, and so change more than the share.
    String key =
        leaf.settings.declared()
            ? Element.MAX_AM_SHARE.key(leaf.path())
            : share.source().property();
    List<Map<String, String>> remedies =
        Stream.of(shareFor(held + master.get(type), base), shareFor(needed, base), "-1")
            .distinct()
            .map(value -> Map.of(key, value))
            .toList();
    Map<String, Double> operands =
        operands(
            type,
            Map.of(
                "am_limit",
                limit.limit(type),
                "am_used",
                held,
                "request",
                master.get(type),
                "needed",
                needed,
                limit.followsFree(type) ? "free" : "fair_share",
                base));
    operands.put("am_share", Double.valueOf(share.value().toString()));
    return new Limit(
        "queue " + leaf.path(), arithmetic, operands, List.of(share.source()), remedies);
  }

  Limit ofMaximum(LeafQueue leaf, Resources size, int type) {
    FairQueue full = Objects.requireNonNull(leaf.firstTooFull(size));
    Resources pending =
        cluster.accounts(leaf.path()).stream()
            .map(Account::pending)
            .reduce(types.zero(), Resources::plus);
    long used = full.used.get(type);
    long needed = used + pending.get(type);
    var arithmetic =
        new StringBuilder(
            "The queue "
                + full.path()
                + " "
                + maximumOf(full, type)
                + ". It holds "
                + types.format(type, used)
                + ", and the next container of "
                + types.format(type, size.get(type))
                + " would make "
                + types.format(type, used + size.get(type))
                + "; with all that "
                + leaf.path()
                + " asks for it needs "
                + types.format(type, needed)
                + ".");
    Set<Source> sources = new LinkedHashSet<>(List.of(full.settings.maximum().source()));
    for (FairQueue above = full.parent; above != null; above = above.parent) {
      if (!size.fitsIn(above.room)) {
        arithmetic.append(
            " Its ancestor "
                + above.path()
                + " "
                + maximumOf(above, type)
                + " and is full too, so raising maxResources on "
                + full.path()
                + " alone changes nothing.");
        sources.add(above.settings.maximum().source());
      }
    }
    return new Limit(
        "queue " + full.path(),
        arithmetic.toString(),
        operands(
            type,
            Map.of(
                "maximum",
                full.maximum().get(type),
                "used",
                used,
                "request",
                size.get(type),
                "needed",
                needed,
                "total",
                cluster.topology().total().get(type))),
        List.copyOf(sources),
        Stream.of(maximumsFor(leaf, pending), maximumsFor(leaf, cluster.topology().total()))
            .filter(keys -> !keys.isEmpty())
            .distinct()
            .toList());
  }

  /** Returns the maximums, from a leaf up, that must rise for it to take an amount more. */
  private Map<String, String> maximumsFor(LeafQueue leaf, Resources more) {
    Map<String, Resources> raised = new TreeMap<>();
    for (FairQueue queue = leaf; queue != null; queue = queue.parent) {
      Resources needed = queue.used.plus(more).min(cluster.topology().total());
      if (!needed.fitsIn(queue.maximum())) {
        raised.merge(
            queue.settings.maximum().source().property(),
            needed.max(queue.maximum()),
            Resources::max);
      }
    }
    Map<String, String> keys = new TreeMap<>();
    raised.forEach(
        (key, maximum) ->
            keys.put(
                key, cluster.topology().total().fitsIn(maximum) ? "100%" : syntax.format(maximum)));
    return keys;
  }

  private String maximumOf(FairQueue queue, int type) {
    Source source = queue.settings.maximum().source();
    String maximum = types.format(type, queue.maximum().get(type));
    boolean own = source.property().equals(Element.MAX_RESOURCES.key(queue.path()));
    return (own
            ? "has a maximum of " + maximum + " by its "
            : "inherits a maximum of " + maximum + " from ")
        + name(source)
        + " ("
        + source.value()
        + ")";
  }

  /** Returns the least share, in hundredths, that allows an amount; -1, no limit, if none does. */
  private static String shareFor(long amount, long base) {
    for (int percent = 1; percent <= PERCENT; percent++) {
      if (AmLimit.limit(base, (float) percent / PERCENT) >= amount) {
        return Units.formatNumber((double) percent / PERCENT);
      }
    }
    return "-1";
  }

  private static int waitingMasters(LeafQueue leaf) {
    return leaf.runnableApps() - leaf.amLimit.masters();
  }

  private static int heldBack(FairQueue queue) {
    return queue instanceof ParentQueue parent
        ? parent.children.stream().mapToInt(LimitEvidence::heldBack).sum()
        : ((LeafQueue) queue).heldBack.size();
  }

  private static String name(Source source) {
    return source.property().substring(source.property().lastIndexOf('.') + 1);
  }

  private Map<String, Double> operands(int type, Map<String, Long> amounts) {
    String unit = type == Resources.MEMORY ? "_mb" : "_" + types.names().get(type);
    Map<String, Double> operands = new TreeMap<>();
    amounts.forEach((name, amount) -> operands.put(name + unit, types.inWholes(type, amount)));
    return operands;
  }
}
