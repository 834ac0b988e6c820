package headroom.models.capacity.explain;

import headroom.engine.input.Settings;
import headroom.engine.input.Units;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.engine.waits.LimitBuilder;
import headroom.engine.waits.Source;
import headroom.models.calculator.Arithmetic;
import headroom.models.calculator.ResourceComparisons;
import headroom.models.capacity.config.PreemptionSettings;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueProperty;
import headroom.models.capacity.config.QueueTree;
import headroom.models.capacity.queues.CapacityQueues;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what preemption does for a queue that waits while others exceed their guarantees. */
final class PreemptionAdvice {
  /** The leaf furthest above its guarantee. Many queues ask for it at the same moment. */
  private record Holder(QueueConfig leaf, Partition partition, long clusterVersion) {}

  private final QueueTree tree;
  private final CapacityQueues queues;
  private final Settings properties;
  private final @Nullable PreemptionSettings settings;
  private @Nullable Holder largestHolder;

  PreemptionAdvice(CapacityQueues queues) {
    tree = queues.tree;
    this.queues = queues;
    settings = tree.settings.preemption();
    properties = tree.settings.properties();
  }

  /**
   * If the waiting leaf is itself furthest above its guarantee, speaks of the one furthest below.
   */
  void extend(LimitBuilder builder, QueueConfig leaf, Partition partition) {
    long clusterVersion = queues.context.cluster.version();
    ResourceComparisons comparisons = queues.context.comparisons.against(partition.total());
    Function<QueueConfig, Resources> excess =
        queue -> queues.used(queue, partition).minus(queue.share(partition).guarantee());
    Comparator<QueueConfig> byExcess =
        Comparator.comparing(excess, (a, b) -> tree.calculator().compare(partition.total(), a, b));
    if (largestHolder == null
        || largestHolder.partition != partition
        || largestHolder.clusterVersion != clusterVersion) {
      largestHolder = new Holder(leaves().max(byExcess).orElse(leaf), partition, clusterVersion);
    }
    QueueConfig holder = largestHolder.leaf;
    QueueConfig underserved =
        holder.equals(leaf)
            ? leaves().filter(queue -> hasDemand(queue, partition)).min(byExcess).orElse(leaf)
            : leaf;
    boolean belowGuarantee =
        comparisons.exceeds(
            underserved.share(partition).guarantee(), queues.used(underserved, partition));
    boolean uneven =
        comparisons.isPositive(excess.apply(holder)) && byExcess.compare(holder, underserved) > 0;
    if (uneven && (belowGuarantee || settings != null)) {
      describe(builder, underserved, holder, partition);
    }
  }

  private Stream<QueueConfig> leaves() {
    return tree.queues().stream().filter(QueueConfig::isLeaf);
  }

  private boolean hasDemand(QueueConfig leaf, Partition partition) {
    return queues.leaf(leaf).activeApps.all.toList().stream()
        .anyMatch(attempt -> !attempt.pending(partition).isZero());
  }

  private void describe(
      LimitBuilder builder, QueueConfig leaf, QueueConfig holder, Partition partition) {

    builder.say(usageOf(leaf, partition) + ", while " + usageOf(holder, partition) + ".");
    builder.operand(
        "crowded_out_guarantee_mb", (double) leaf.share(partition).guarantee().memoryMb());
    builder.operand("holder_used_mb", (double) queues.used(holder, partition).memoryMb());
    if (settings == null || settings.observeOnly()) {
      adviseTurningOn(builder);
    } else if (holder.disablesPreemption()) {
      builder.say("Preemption takes nothing from " + holder.path + ", for which it is disabled.");
      builder.cite(holder.source(QueueProperty.DISABLE_PREEMPTION));
      builder.suggest(holder.key(QueueProperty.DISABLE_PREEMPTION), "false");
    } else {
      adviseBalance(builder, settings);
      adviseSpeed(builder, settings);
    }
  }

  private void adviseTurningOn(LimitBuilder builder) {
    Map<String, String> remedy = new HashMap<>();
    if (!properties.flag(PreemptionSettings.ENABLE, false)) {
      remedy.put(PreemptionSettings.ENABLE, "true");
      cite(builder, PreemptionSettings.ENABLE, "false");
    }
    if (!PreemptionSettings.listsPolicy(properties)) {
      remedy.put(PreemptionSettings.POLICIES, PreemptionSettings.POLICY);
      cite(builder, PreemptionSettings.POLICIES, "");
    }
    if (properties.flag(PreemptionSettings.OBSERVE_ONLY, false)) {
      remedy.put(PreemptionSettings.OBSERVE_ONLY, "false");
      cite(builder, PreemptionSettings.OBSERVE_ONLY, "false");
    }
    builder.say(
        "Preemption is off, so a guarantee comes back only as the containers of other queues end.");
    builder.suggest(remedy);
  }

  private void adviseBalance(LimitBuilder builder, PreemptionSettings on) {
    cite(builder, PreemptionSettings.BALANCE, "false");
    boolean marksExpire = on.balanceWaitMs() > 2 * on.waitMs() + on.intervalMs();
    if (on.balance() && !marksExpire) {
      builder.say(
          "Preemption restores guarantees, and after "
              + Units.formatMs(on.balanceWaitMs())
              + " shares the surplus too.");
      return;
    }
    builder.say(
        "Preemption restores guarantees, and leaves the surplus above them with whoever took it"
            + " first.");
    if (!queues
        .context
        .yarn
        .settings()
        .validSettings()
        .allows(PreemptionSettings.BALANCE, "true")) {
      return;
    }
    Map<String, String> remedy = new HashMap<>();
    if (!on.balance()) {
      remedy.put(PreemptionSettings.BALANCE, "true");
      builder.say(
          "preemption-to-balance-queue-after-satisfied.enabled would share the surplus too, at the"
              + " price of more killed containers and the work lost with them.");
    }
    if (marksExpire) {
      remedy.put(PreemptionSettings.BALANCE_WAIT, String.valueOf(on.waitMs()));
      cite(builder, PreemptionSettings.BALANCE_WAIT, "300000");
      builder.say(
          "Balancing kills nothing while its max-wait-before-kill is "
              + Units.formatMs(on.balanceWaitMs())
              + ", because a victim's mark is forgotten after "
              + Units.formatMs(2 * on.waitMs())
              + ".");
    }
    builder.suggest(remedy);
  }

  private void adviseSpeed(LimitBuilder builder, PreemptionSettings on) {
    long roundMb = Arithmetic.scale(tree.topology.total(), on.partPerRound()).memoryMb();
    builder.say(
        "A round, every %s, takes back at most %s%% of the cluster (%s), times %s (%s), after a wait of %s."
            .formatted(
                Units.formatMs(on.intervalMs()),
                Units.formatNumber(on.partPerRound() * 100.0),
                Units.formatMb(roundMb),
                Units.formatNumber(on.terminationFactor()),
                Units.formatMb(Math.round(roundMb * on.terminationFactor())),
                Units.formatMs(on.waitMs())));
    builder.operand("preemption_per_round_mb", (double) roundMb);
    builder.operand("preemption_wait_ms", (double) on.waitMs());
    cite(builder, PreemptionSettings.PART_PER_ROUND, "0.1");
    cite(builder, PreemptionSettings.TERMINATION_FACTOR, "0.2");
    cite(builder, PreemptionSettings.WAIT, "15000");
    if (on.terminationFactor() < 1) {
      builder.suggest(PreemptionSettings.TERMINATION_FACTOR, "1");
    }
  }

  private String usageOf(QueueConfig queue, Partition partition) {
    return "%s holds %s against a guarantee of %s"
        .formatted(
            queue.path,
            format(queues.used(queue, partition)),
            format(queue.share(partition).guarantee()));
  }

  private String format(Resources amount) {
    return IntStream.range(0, amount.types())
        .filter(tree.calculator()::considers)
        .mapToObj(type -> tree.topology.types().format(type, amount.get(type)))
        .collect(Collectors.joining(" and "));
  }

  private void cite(LimitBuilder builder, String property, String fallback) {
    builder.cite(Source.firstSet(properties, fallback, property));
  }
}
