package headroom.conformance.cases;

import headroom.models.release.ReleaseSetting;
import java.util.List;
import java.util.function.Consumer;

/** Features that are themselves random selections of features. */
final class Combinations {
  private Combinations() {}

  /** The features that most Capacity clusters use. */
  static void commonCapacity(Draft draft) {
    capacityLimits(draft);
    maybe(draft, 0.5, CommonFeatures::churn);
    maybe(draft, 0.3, CapacitySizes::labels);
    maybe(draft, 0.5, CapacityPlacement::userMappings);
    maybe(draft, 0.5, CommonFeatures::mistakes);
  }

  /** Queues in which the arithmetic of the releases parts: tiny ones, and created ones. */
  static void smallQueues(Draft draft) {
    oneOf(draft, 0.7, List.of(CapacityLimits::dominant, CapacityLimits::gpus));
    CapacitySizes.tinyQueues(draft);
    maybe(draft, 0.6, CapacityPlacement::managedParent);
    maybe(draft, 0.3, CapacityPlacement::acls);
    maybe(draft, 0.5, CommonFeatures::churn);
    CapacityPreemption.betweenQueues(draft);
    CommonFeatures.hurried(draft);
  }

  /** Amounts as Hadoop 3.3 has them: beside percentages, and above leaves that cannot have any. */
  static void olderAmounts(Draft draft) {
    maybe(draft, 0.6, CapacityLimits::dominant);
    maybe(draft, 0.5, CapacityPlacement::managedParent);
    oneOf(draft, 1, List.of(CapacitySizes::absolute, CapacitySizes::amountsBesidePercentages));
    for (DraftQueue queue : draft.queues()) {
      if (queue.managed) {
        draft.maybe(0.6, queue.properties, "leaf-queue-template.capacity", 30);
      }
    }
    draft.maybe(0.5, draft.capacity, "global-queue-max-application", 8, 30);
    maybe(draft, 0.6, CommonFeatures::churn);
    maybe(draft, 0.4, CapacityPreemption::betweenQueues);
    CommonFeatures.hurried(draft);
  }

  static void namesakes(Draft draft) {
    CapacityPlacement.namesakes(draft);
    maybe(draft, 0.5, CapacityLimits::users);
    maybe(draft, 0.5, CapacityLimits::ordering);
    maybe(draft, 0.7, CapacityPlacement::userMappings);
    maybe(draft, 0.3, CapacityPlacement::acls);
    if (draft.dice.chance(0.7)) {
      CapacityPreemption.betweenQueues(draft);
      maybe(draft, 0.6, CapacityPreemption::withinQueues);
      maybe(draft, 0.5, CapacityPreemption::options);
    }
    CommonFeatures.hurried(draft);
  }

  static void allCapacity(Draft draft) {
    maybe(draft, 0.2, CapacityPlacement::managedParent);
    capacityLimits(draft);
    maybe(draft, 0.3, CapacityLimits::tuning);
    capacitySizes(draft);
    oneOf(
        draft,
        0.6,
        List.of(
            CapacityPlacement::userMappings,
            CapacityPlacement::groupMappings,
            CapacityPlacement::jsonRules));
    maybe(draft, 0.15, CapacityPlacement::acls);
    maybe(draft, 0.1, CapacityPlacement::stoppedQueue);
    if (draft.dice.chance(0.5)) {
      CapacityPreemption.betweenQueues(draft);
      maybe(draft, 0.5, CapacityPreemption::withinQueues);
      maybe(draft, 0.4, CapacityPreemption::options);
    }
    common(draft);
  }

  static void allFair(Draft draft) {
    maybe(draft, 0.3, CommonFeatures::gpus);
    FairFeatures.basic(draft);
    maybe(draft, 0.5, FairFeatures::drf);
    maybe(draft, 0.4, CommonFeatures::largeTasks);
    maybe(draft, 0.5, FairFeatures::tuning);
    maybe(draft, 0.4, FairFeatures::placementRules);
    maybe(draft, 0.15, FairFeatures::acls);
    if (draft.dice.chance(0.5)) {
      FairFeatures.preemption(draft);
      maybe(draft, 0.5, FairFeatures::preemptionOptions);
    }
    common(draft);
  }

  static void allFifo(Draft draft) {
    maybe(draft, 0.3, CommonFeatures::gpus);
    maybe(draft, 0.5, CommonFeatures::severalVcores);
    maybe(draft, 0.5, CommonFeatures::largeTasks);
    maybe(draft, 0.3, CapacityLimits::ordering);
    common(draft);
  }

  /** Preemption and the loss of nodes, beside the usual limits. */
  static void troubledCapacity(Draft draft) {
    capacityLimits(draft);
    maybe(draft, 0.25, CapacitySizes::labels);
    CapacityPreemption.betweenQueues(draft);
    maybe(draft, 0.4, CapacityPreemption::withinQueues);
    CommonFeatures.churn(draft);
  }

  static void troubledFair(Draft draft) {
    FairFeatures.basic(draft);
    maybe(draft, 0.5, FairFeatures::drf);
    maybe(draft, 0.3, FairFeatures::tuning);
    FairFeatures.preemption(draft);
    CommonFeatures.churn(draft);
  }

  private static void capacityLimits(Draft draft) {
    maybe(draft, 0.7, CapacityLimits::users);
    maybe(draft, 0.7, CapacityLimits::ordering);
    maybe(draft, 0.3, CapacityLimits::queuePriorities);
    maybe(draft, 0.3, CapacityLimits::masterLimits);
    oneOf(draft, 0.6, List.of(CapacityLimits::dominant, CapacityLimits::gpus));
    maybe(draft, 0.4, CapacityLimits::reservations);
  }

  private static void capacitySizes(Draft draft) {
    if (draft.dice.chance(0.15)) {
      CapacitySizes.absolute(draft); // Hadoop allows no weight or percentage beside these.
      return;
    }
    if (draft.has(ReleaseSetting.WEIGHTS)) {
      oneOf(draft, 0.35, List.of(CapacitySizes::weights, CapacitySizes::mixed));
      maybe(draft, 0.25, CapacityPlacement::flexibleCreation);
    }
    if (draft.dice.chance(0.3)) {
      CapacitySizes.labels(draft);
      maybe(draft, 0.5, CapacitySizes::labelLimits);
    }
  }

  private static void common(Draft draft) {
    maybe(draft, 0.5, CommonFeatures::churn);
    maybe(draft, 0.2, CommonFeatures::singleAttempt);
    maybe(draft, 0.3, CommonFeatures::mistakes);
    maybe(draft, 0.3, CommonFeatures::pauses);
    maybe(draft, 0.2, CommonFeatures::cutOff);
    maybe(draft, 0.3, CommonFeatures::emptyStages);
    CommonFeatures.hurried(draft);
  }

  private static void maybe(Draft draft, double probability, Consumer<Draft> feature) {
    oneOf(draft, probability, List.of(feature));
  }

  private static void oneOf(Draft draft, double probability, List<Consumer<Draft>> features) {
    if (draft.dice.chance(probability)) {
      draft.dice.among(features).accept(draft);
    }
  }
}
