package headroom.conformance.cases;

import headroom.conformance.referee.RealRelease;
import headroom.models.release.ReleaseSetting;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The catalogue of families. A small family's name begins with its scheduler. */
public final class Families {
  /** Cases of a few thousand containers, which take the referee about a second. */
  public static final List<Family> SMALL =
      List.of(
          small("capacity-basic"),
          small("capacity-users", CapacityLimits::users),
          small("capacity-ordering", CapacityLimits::ordering, CapacityLimits::queuePriorities),
          small("capacity-admission", CapacityPlacement::userMappings, CommonFeatures::mistakes),
          small("capacity-am-limit", CapacityLimits::masterLimits),
          small("capacity-dominant", CapacityLimits::dominant),
          small("capacity-gpu", CapacityLimits::gpus),
          small("capacity-reservations", CapacityLimits::reservations),
          small("capacity-weights", CapacitySizes::weights).needing(ReleaseSetting.WEIGHTS),
          small("capacity-absolute", CapacitySizes::absolute),
          small("capacity-churn", CommonFeatures::churn),
          small("capacity-labels", CapacitySizes::labels),
          small("capacity-preemption", CapacityPreemption::betweenQueues),
          small(
              "capacity-intra-queue",
              CapacityLimits::users,
              CapacityLimits::ordering,
              CapacityPreemption::betweenQueues,
              CapacityPreemption::withinQueues),
          small("capacity-mixed", Combinations::commonCapacity),
          brief("capacity-tuning", CapacityLimits::dominant, CapacityLimits::tuning),
          brief(
                  "capacity-json-rules",
                  CapacityPlacement::flexibleCreation,
                  CapacityPlacement::jsonRules)
              .needing(ReleaseSetting.JSON_MAPPING_RULES),
          brief(
              "capacity-groups",
              CapacityPlacement::managedParent,
              CapacityPlacement::groupMappings),
          brief("capacity-acls", CapacityPlacement::acls, CapacityPlacement::stoppedQueue),
          brief("capacity-auto-v1", CapacityPlacement::managedParent),
          brief("capacity-auto-v2", CapacityPlacement::flexibleCreation)
              .needing(ReleaseSetting.FLEXIBLE_QUEUE_CREATION),
          brief("capacity-vectors", CapacityLimits::dominant, CapacitySizes::mixed)
              .needing(ReleaseSetting.CAPACITY_VECTORS),
          brief("capacity-label-limits", CapacitySizes::labels, CapacitySizes::labelLimits),
          brief(
              "capacity-preemption-options",
              CapacityLimits::ordering,
              CapacityLimits::reservations,
              CapacityPreemption::betweenQueues,
              CapacityPreemption::withinQueues,
              CapacityPreemption::options),
          brief("capacity-one-attempt", CommonFeatures::churn, CommonFeatures::singleAttempt),
          brief("capacity-pauses", CommonFeatures::churn, CommonFeatures::pauses),
          brief("capacity-empty-stages", CommonFeatures::pauses, CommonFeatures::emptyStages),
          brief("capacity-until", CommonFeatures::cutOff),
          small("capacity-namesakes", Combinations::namesakes),
          small("capacity-small-queues", Combinations::smallQueues),
          small("capacity-all", Combinations::allCapacity),
          small("capacity-spark", Combinations::troubledCapacity, Frameworks::spark),
          small("capacity-mapreduce", Combinations::troubledCapacity, Frameworks::mapReduce),
          small("capacity-tez", Combinations::troubledCapacity, Frameworks::tez),
          small("capacity-frameworks", Combinations::allCapacity, Frameworks::mixed),
          small("capacity-draining", Combinations::allCapacity, ChangingNodes::draining),
          small("capacity-scaling", Combinations::allCapacity, ChangingNodes::scaled),
          small(
              "capacity-scaling-frameworks",
              Combinations::allCapacity,
              ChangingNodes::scaled,
              Frameworks::mixed),
          small("fair-basic", FairFeatures::basic),
          small("fair-drf", FairFeatures::basic, FairFeatures::drf),
          small("fair-preemption", FairFeatures::basic, FairFeatures::preemption),
          brief(
              "fair-tuning", FairFeatures::basic, CommonFeatures::largeTasks, FairFeatures::tuning),
          brief("fair-placement", FairFeatures::basic, FairFeatures::placementRules),
          brief("fair-acls", FairFeatures::basic, FairFeatures::acls),
          brief("fair-churn", FairFeatures::basic, CommonFeatures::churn),
          small("fair-all", Combinations::allFair),
          small("fair-spark", Combinations::troubledFair, Frameworks::spark),
          small("fair-mapreduce", Combinations::troubledFair, Frameworks::mapReduce),
          small("fair-tez", Combinations::troubledFair, Frameworks::tez),
          small("fair-frameworks", Combinations::allFair, Frameworks::mixed),
          small("fair-draining", Combinations::allFair, ChangingNodes::draining),
          small("fair-scaling", Combinations::allFair, ChangingNodes::scaled),
          small(
              "fair-scaling-frameworks",
              Combinations::allFair,
              ChangingNodes::scaled,
              Frameworks::mixed),
          small("fifo-draining", Combinations::allFifo, ChangingNodes::draining),
          small("fifo-scaling", Combinations::allFifo, ChangingNodes::scaled),
          small("fifo"),
          small("fifo-spark", CommonFeatures::churn, Frameworks::spark),
          small("fifo-mapreduce", CommonFeatures::churn, Frameworks::mapReduce),
          small("fifo-tez", CommonFeatures::churn, Frameworks::tez),
          small("fifo-frameworks", Combinations::allFifo, Frameworks::mixed),
          small("fifo-all", Combinations::allFifo));

  /** Small cases that a later release refuses, or for which it has settings that these ignore. */
  private static final List<Family> OF_OLDER_RELEASES =
      List.of(
          small("capacity-older-amounts", Combinations::olderAmounts)
              .lacking(ReleaseSetting.WEIGHTS),
          brief(
                  "capacity-later-settings",
                  CapacityLimits::dominant,
                  CapacitySizes::labels,
                  LaterSettings::capacity)
              .lacking(ReleaseSetting.WEIGHTS),
          brief(
                  "fair-later-settings",
                  FairFeatures::basic,
                  FairFeatures::preemption,
                  LaterSettings::fair)
              .lacking(ReleaseSetting.CLUSTER_WIDE_AM_PREEMPTION));

  /** Cases that take the referee from seconds to minutes. */
  private static final List<Family> BENCHES =
      List.of(
          bench("bench-small", "capacity", BenchSize.SMALL),
          bench("bench-large", "capacity", BenchSize.LARGE));

  /** Cases for a running cluster. */
  public static final Family LIVE = new Family("live", "capacity", LiveCase::apply);

  private Families() {}

  public static List<Family> all() {
    return Stream.of(SMALL, OF_OLDER_RELEASES, BENCHES).flatMap(List::stream).toList();
  }

  /** Returns the small families that a release has. */
  public static List<Family> smallOn(RealRelease release) {
    return Stream.concat(SMALL.stream(), OF_OLDER_RELEASES.stream())
        .filter(family -> family.existsOn(release))
        .map(family -> family.on(release))
        .toList();
  }

  /** Returns a cluster with equal queues and Hadoop's defaults, for a workload from elsewhere. */
  public static Family emptyCluster(int nodes, int memoryGib, List<String> queues) {
    return new Family(
        "empty",
        "capacity",
        draft -> {
          draft.options.put("sample", "60s");
          draft.addNodes("worker", nodes, memoryGib, memoryGib);
          draft.root.addChildren(
              queues, queues.stream().mapToInt(queue -> 100 / queues.size()).toArray());
        });
  }

  /** Returns a busy cluster. Families of one name have the same workload under any scheduler. */
  public static Family bench(String name, String scheduler, BenchSize size) {
    return new Family(name, scheduler, size::apply);
  }

  /** Returns a cluster to which equal applications are submitted {@code wave} at a time. */
  public static Family backlog(BenchSize size, int apps, int wave) {
    return new Family("backlog", "capacity", draft -> size.applyBacklog(draft, apps, wave));
  }

  @SafeVarargs
  private static Family small(String name, Consumer<Draft>... features) {
    return family(name, inTurn(features));
  }

  @SafeVarargs
  private static Family brief(String name, Consumer<Draft>... features) {
    return family(name, inTurn(features).andThen(CommonFeatures::brief));
  }

  private static Family family(String name, Consumer<Draft> features) {
    return new Family(
        name,
        name.replaceAll("-.*", ""),
        inTurn(SmallCase::cluster, SmallCase::tree, features, SmallCase::workload));
  }

  @SafeVarargs
  private static Consumer<Draft> inTurn(Consumer<Draft>... steps) {
    return draft -> {
      for (Consumer<Draft> step : steps) {
        step.accept(draft);
      }
    };
  }
}
