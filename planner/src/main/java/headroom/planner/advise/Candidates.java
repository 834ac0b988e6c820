package headroom.planner.advise;

import headroom.engine.resources.ResourceTypes;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.planner.search.ChangeScope;
import headroom.reports.explain.Bottleneck;
import headroom.reports.explain.Observations;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import headroom.traces.io.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Derives the changes that are worth a run from the largest causes of another run. */
final class Candidates {
  static final String MINIMUM_MB = "yarn.scheduler.minimum-allocation-mb";
  static final long DEFAULT_STEP_MB = 1024;
  private static final long SMALLEST_MINIMUM_MB = 128;

  /** A cause, or a loss to rounding, below this share is not worth a run. */
  private static final double NOTABLE = 0.02;

  private static final int MOST_GROUPS = 2;
  private static final double[] NODE_FACTORS = {1.25, 1.5, 2, 4};

  private final Scenario scenario;
  private final Summary summary;
  private final List<Bottleneck> bottlenecks;

  /** Looks at the limits that bound on the applications that matter. */
  Candidates(Scenario scenario, Summary summary, List<Bottleneck> all) {
    this.scenario = scenario;
    this.summary = summary;
    long unmetMs = all.stream().mapToLong(Bottleneck::unmetMs).sum();
    bottlenecks =
        all.stream()
            .filter(bottleneck -> (double) bottleneck.unmetMs() >= NOTABLE * (double) unmetMs)
            .toList();
  }

  /** Returns changes of settings for that many of the largest causes. */
  List<ProposedChange> settings(int causes) {
    List<ProposedChange> changes = new ArrayList<>();
    ProposedChange boldest = ProposedChange.NONE;
    for (Bottleneck bottleneck : bottlenecks.subList(0, Math.min(causes, bottlenecks.size()))) {
      List<ProposedChange> remedies = remedies(bottleneck, ChangeScope.SCHEDULER).toList();
      changes.addAll(remedies);
      if (!remedies.isEmpty() && Bottleneck.isLimit(bottleneck.reason().cause())) {
        boldest = boldest.and(remedies.get(remedies.size() - 1));
      }
    }
    if (boldest.reasons().size() > 1) {
      changes.add(boldest);
    }
    changes.addAll(finerRounding());
    if (suffersContention(summary.cluster())) {
      safeguard().ifPresent(changes::add);
    }
    return changes;
  }

  /** Returns the remedies for those causes that lie in the applications' own properties. */
  List<ProposedChange> ofApplications(int causes) {
    return bottlenecks.stream()
        .limit(causes)
        .flatMap(bottleneck -> remedies(bottleneck, ChangeScope.APPLICATIONS))
        .toList();
  }

  private static Stream<ProposedChange> remedies(Bottleneck bottleneck, ChangeScope scope) {
    return bottleneck.evidence().limit().remedies().stream()
        .filter(remedy -> ChangeScope.of(remedy) == scope)
        .map(remedy -> ProposedChange.of(remedy, bottleneck.title()));
  }

  /** Returns more vcores on the nodes that there are, if those were short. */
  List<ProposedChange> vcores() {
    return lackOfRoom()
        .filter(room -> room.reason().resource().equals(ResourceTypes.VCORES))
        .map(room -> scaled(room, this::withMoreVcores))
        .orElse(List.of());
  }

  /** Returns wider bounds for a policy that was at them. */
  List<ProposedChange> largerPolicies() {
    return bottlenecks.stream()
        .flatMap(bottleneck -> remedies(bottleneck, ChangeScope.NODES))
        .filter(change -> change.nodes().isEmpty())
        .toList();
  }

  /** Returns more nodes, if room or cores were lacking. */
  List<ProposedChange> nodes() {
    Optional<Bottleneck> room = lackOfRoom();
    if (room.isPresent()) {
      return scaled(
          room.get(), (group, factor) -> withMoreNodes(group, factor, "the lack of room"));
    }
    return largestGroupsWith("").stream()
        .filter(group -> suffersContention(summary.cluster()))
        .flatMap(
            group ->
                Arrays.stream(NODE_FACTORS)
                    .mapToObj(factor -> withMoreNodes(group, factor, "the contention for cores")))
        .toList();
  }

  /** Returns whether applications lose a notable share of their time to shared cores. */
  static boolean suffersContention(GroupStatistics group) {
    return GroupFigures.contentionMs(group)
        > NOTABLE * group.value("finished") * group.value("finite_mean_runtime");
  }

  private static ProposedChange withMoreNodes(NodeGroup group, double factor, String reason) {
    return ProposedChange.of(
        Map.of(
            "nodes." + group.name() + ".count",
            String.valueOf((long) Math.ceil(group.count() * factor))),
        reason);
  }

  /** The machines keep their cores, so that the run shows what sharing them costs. */
  private ProposedChange withMoreVcores(NodeGroup group, double factor) {
    String prefix = "nodes." + group.name() + ".";
    String vcores =
        String.valueOf((long) Math.ceil((double) group.size().milliVcores() / Size.MILLI * factor));
    return summary.hasContention()
        ? ProposedChange.of(
            Map.of(
                prefix + "vcores",
                vcores,
                prefix + "cores",
                Amounts.formatThousandths(group.milliCores())),
            "the lack of room, on the same cores")
        : ProposedChange.of(
            Map.of(prefix + "vcores", vcores), "the lack of room, if the machines have the cores");
  }

  /** Returns the change that stops overbooking CPU. It adds waiting, but ends contention. */
  Optional<ProposedChange> safeguard() {
    if (!summary.scheduler().equals("capacity")
        || summary.consideredResources().contains(ResourceTypes.VCORES)
        || (Observations.oversubscribedCpu(summary).isEmpty()
            && !suffersContention(summary.cluster()))) {
      return Optional.empty();
    }
    // The scenario's own key would win over the property.
    Map<String, String> values =
        scenario.options().find("calculator").isPresent()
            ? Map.of("calculator", "dominant")
            : Map.of(
                "yarn.scheduler.capacity.resource-calculator",
                "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
    return Optional.of(ProposedChange.of(values, "the oversubscribed CPU"));
  }

  private List<ProposedChange> finerRounding() {
    List<ProposedChange> changes = new ArrayList<>();
    if (summary.scheduler().equals("mesos")
        || GroupFigures.roundingShare(summary.cluster()) < NOTABLE) {
      return changes;
    }
    long minimumMb = scenario.properties().longValue(MINIMUM_MB, DEFAULT_STEP_MB);
    // The Fair Scheduler rounds to an increment of its own, whatever the minimum.
    boolean fair = summary.scheduler().equals("fair");
    long stepMb = fair ? Math.max(minimumMb, 2 * DEFAULT_STEP_MB) : minimumMb;
    for (long mb = stepMb / 2; mb >= SMALLEST_MINIMUM_MB; mb /= 2) {
      Map<String, String> values = new TreeMap<>();
      if (mb < minimumMb) {
        values.put(MINIMUM_MB, String.valueOf(mb));
      }
      if (fair) {
        values.put("yarn.resource-types.memory-mb.increment-allocation", String.valueOf(mb));
      }
      changes.add(ProposedChange.of(values, "the memory lost to rounding"));
    }
    return changes;
  }

  private List<NodeGroup> largestGroupsWith(String resource) {
    boolean everywhere =
        resource.isEmpty()
            || resource.equals(ResourceTypes.MEMORY)
            || resource.equals(ResourceTypes.VCORES);
    return scenario.nodes().stream()
        .filter(
            group ->
                group.count() > 0
                    && scenario.scalingOf(group.name()).isEmpty()
                    && (everywhere || group.size().milliOthers().getOrDefault(resource, 0L) > 0))
        .sorted(
            Comparator.comparingLong((NodeGroup group) -> group.count() * group.size().memoryMb())
                .reversed())
        .filter(distinctLabels())
        .limit(MOST_GROUPS)
        .toList();
  }

  /** Of the groups of one partition, the largest stands for all. */
  private static Predicate<NodeGroup> distinctLabels() {
    Set<String> seen = new HashSet<>();
    return group -> seen.add(group.label());
  }

  private Optional<Bottleneck> lackOfRoom() {
    return bottlenecks.stream()
        .filter(bottleneck -> Bottleneck.isLackOfRoom(bottleneck.rootCause()))
        .findFirst();
  }

  private List<ProposedChange> scaled(
      Bottleneck room, BiFunction<NodeGroup, Double, ProposedChange> larger) {
    List<ProposedChange> proposals = new ArrayList<>();
    for (NodeGroup group : largestGroupsWith(room.reason().resource())) {
      for (double factor : NODE_FACTORS) {
        ProposedChange more = larger.apply(group, factor);
        proposals.add(more);
        // A limit in front of a full cluster would keep the new room empty.
        room.evidence().limit().remedies().stream()
            .filter(remedy -> room.onlyMovesWait())
            .reduce((first, bolder) -> bolder)
            .ifPresent(remedy -> proposals.add(more.and(ProposedChange.of(remedy, room.title()))));
      }
    }
    return proposals;
  }
}
