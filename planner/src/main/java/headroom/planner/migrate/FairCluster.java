package headroom.planner.migrate;

import headroom.engine.QueueView;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.Source;
import headroom.models.fair.config.AllocationFile;
import headroom.models.fair.config.Element;
import headroom.models.fair.config.FairSettings;
import headroom.models.fair.config.Policy;
import headroom.models.fair.config.QueueSettings;
import headroom.models.yarn.AllocationBounds;
import headroom.models.yarn.syntax.QueuePathSyntax;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scenario under the Fair Scheduler, and what its run has shown. */
final class FairCluster {
  final Scenario scenario;
  final ResourceTypes types;
  final AllocationFile file;
  final FairSettings settings;
  final Summary run;

  /** The memory and the vcores of the cluster at its largest. */
  final Resources total;

  /** The leaves in which applications ran, declared or not. */
  final SortedSet<String> usedLeaves = new TreeSet<>();

  FairCluster(Scenario scenario, RunResult result) {
    this.scenario = scenario;
    run = result.summary();
    types = AllocationBounds.resourceTypes(scenario.properties());
    // The run has given the warnings.
    file = new AllocationFile(scenario, types, new Warnings());
    settings = FairSettings.read(scenario.properties(), types);
    total =
        Resources.generate(
            types.count(),
            type ->
                switch (type) {
                  case Resources.MEMORY -> (long) Math.max(1, run.cluster().value("peak_total_mb"));
                  case Resources.VCORES ->
                      (long) Math.max(1, run.cluster().value("peak_total_vcores"));
                  default -> 0;
                });
    // Work from before the window counts in a queue's use, and not among its applications.
    QueuePaths.leaves(run)
        .forEach(
            (path, leaf) -> {
              if (leaf.value("containers") > 0 || leaf.applications() > leaf.value("rejected")) {
                usedLeaves.add(path);
              }
            });
  }

  /** Returns the root of the declared queues, with some more leaves and their ancestors. */
  SourceQueue tree(Collection<String> moreLeaves) {
    Map<String, Set<String>> childrenByPath = new HashMap<>();
    for (String queue :
        Stream.concat(file.declaredQueues().keySet().stream(), moreLeaves.stream()).toList()) {
      for (String path = queue; path.contains("."); path = QueuePathSyntax.parent(path)) {
        childrenByPath
            .computeIfAbsent(QueuePathSyntax.parent(path), any -> new LinkedHashSet<>())
            .add(path);
      }
    }
    return queue(QueuePathSyntax.ROOT, null, childrenByPath);
  }

  private SourceQueue queue(
      String path, @Nullable QueueSettings parent, Map<String, Set<String>> childrenByPath) {
    QueueSettings own = file.queue(path, parent);
    if (path.contains(",")) {
      throw new InputException(
          file.declaredQueues().getOrDefault(path, Location.of("workload")),
          "the Capacity Scheduler cannot have the queue '"
              + path
              + "', since commas separate the names of its queues",
          "rename the queue");
    }
    boolean isLeaf = own.reservable() || (own.declared() && !file.isParent(path));
    List<SourceQueue> children =
        isLeaf
            ? List.of()
            : childrenByPath.getOrDefault(path, Set.of()).stream()
                .map(child -> queue(child, own, childrenByPath))
                .toList();
    return new SourceQueue(own, !isLeaf && (file.isParent(path) || !children.isEmpty()), children);
  }

  /** Returns the settings that a leaf gets when a submission creates it. */
  QueueSettings newLeaf(SourceQueue parent) {
    return file.queue(parent.path() + "." + QueueView.EXAMPLE, parent.settings());
  }

  /**
   * Returns the share of the cluster, in the dominant resource, at which a queue's work reaches its
   * maximum. Fair bounds each resource on its own, and a percentage bounds all alike.
   */
  double maximumShare(QueueSettings queue) {
    Resources maximum = queue.maximum().value().on(total);
    double ofMemory = share(maximum.memoryMb(), Resources.MEMORY);
    double ofVcores = share(maximum.vcores(), Resources.VCORES);
    GroupStatistics work = run.queues().getOrDefault(queue.path(), run.cluster());
    double usedMemory = work.value("mean_used_mb") / (double) total.memoryMb();
    double usedVcores = work.value("mean_used_vcores") / (double) total.vcores();
    double dominant = Math.max(usedMemory, usedVcores);
    double share =
        usedMemory > 0 && usedVcores > 0
            ? Math.min(ofMemory * dominant / usedMemory, ofVcores * dominant / usedVcores)
            : Math.min(ofMemory, ofVcores);
    return Math.min(1, Math.max(share, minimumShare(queue)));
  }

  /** Returns a queue's minimum as a share of the cluster. Only drf heeds that of the vcores. */
  double minimumShare(QueueSettings queue) {
    double ofMemory = share(queue.minimum().memoryMb(), Resources.MEMORY);
    return queue.policy() == Policy.DRF
        ? Math.max(ofMemory, share(queue.minimum().vcores(), Resources.VCORES))
        : ofMemory;
  }

  private double share(long amount, int type) {
    return Math.min(1, (double) amount / (double) total.get(type));
  }

  /** Returns the key of an element if the file sets it, and else nothing. */
  Optional<Source> find(Element element, String owner) {
    return Optional.of(file.source(element, owner, "")).filter(source -> source.location() != null);
  }
}
