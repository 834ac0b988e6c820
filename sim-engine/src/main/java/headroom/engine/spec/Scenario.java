package headroom.engine.spec;

import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.scaling.Autoscaling;
import headroom.engine.scaling.ScaledGroup;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A cluster and its scheduler's configuration: all of a run's input but the workload.
 *
 * @param scheduler the name of the model
 * @param properties Hadoop's properties, from all files and overrides
 * @param allocations the Fair Scheduler's {@code <allocations>} element
 * @param mesos the scenario's {@code mesos} block
 * @param options those of {@code hadoop}, {@code calculator}, {@code limit-rules}, {@code pacing},
 *     {@code placement}, {@code growth}, {@code seed}, {@code contention}, {@code assumed-cpu} and
 *     {@code sample} that are set
 * @param untilMs {@link #NEVER} to run until the work is done
 * @param beforeOverrides the cluster on which recorded work ran; null if that is this one
 */
public record Scenario(
    Setting scheduler,
    Settings properties,
    @Nullable SettingTree allocations,
    @Nullable SettingTree mesos,
    Settings options,
    List<NodeGroup> nodes,
    List<Autoscaling> autoscaling,
    Set<String> nonExclusiveLabels,
    List<ReservationSpec> reservations,
    long sampleMs,
    long untilMs,
    @Nullable Scenario beforeOverrides) {

  /** A time that never comes. */
  public static final long NEVER = Long.MAX_VALUE;

  /** Makes a scenario without autoscaling, that nothing has overridden. */
  public Scenario(
      Setting scheduler,
      Settings properties,
      @Nullable SettingTree allocations,
      @Nullable SettingTree mesos,
      Settings options,
      List<NodeGroup> nodes,
      Set<String> nonExclusiveLabels,
      List<ReservationSpec> reservations,
      long sampleMs,
      long untilMs) {
    this(
        scheduler,
        properties,
        allocations,
        mesos,
        options,
        nodes,
        List.of(),
        nonExclusiveLabels,
        reservations,
        sampleMs,
        untilMs,
        null);
  }

  /** Returns the scheduler, properties, options and nodes as they were before any override. */
  public Scenario withoutOverrides() {
    return beforeOverrides == null ? this : beforeOverrides;
  }

  /** Returns the same cluster with other properties and another allocation file. */
  public Scenario withConfig(Settings newProperties, @Nullable SettingTree newAllocations) {
    return new Scenario(
        scheduler,
        newProperties,
        newAllocations,
        mesos,
        options,
        nodes,
        autoscaling,
        nonExclusiveLabels,
        reservations,
        sampleMs,
        untilMs,
        beforeOverrides);
  }

  /** Returns the same scenario on other nodes, which no policy resizes. */
  public Scenario withNodes(List<NodeGroup> newNodes) {
    return new Scenario(
        scheduler,
        properties,
        allocations,
        mesos,
        options,
        newNodes,
        List.of(),
        nonExclusiveLabels,
        reservations,
        sampleMs,
        untilMs,
        withoutOverrides());
  }

  /** Returns the bounds that a policy keeps a group in, if one resizes it. */
  public Optional<ScaledGroup> scalingOf(String group) {
    return autoscaling.stream()
        .flatMap(entry -> entry.groups().stream())
        .filter(scaled -> scaled.name().equals(group))
        .findFirst();
  }

  /** Returns the most nodes that a group can have at once. */
  public int mostNodes(NodeGroup group) {
    return Math.max(group.count(), scalingOf(group.name()).map(ScaledGroup::most).orElse(0));
  }

  /** Returns whether {@code seed} decides when spot nodes are lost, or which. */
  public boolean hasSeededSpotLosses() {
    return nodes.stream()
        .anyMatch(
            group -> group.spot() != null && group.spot().dependsOnSeed() && mostNodes(group) > 0);
  }

  /** Returns whether a node may drain, or be ordered or lost at a time that no group states. */
  public boolean hasChangingNodes() {
    return !autoscaling.isEmpty()
        || nodes.stream().anyMatch(group -> group.spot() != null || group.drainMs() != null);
  }
}
