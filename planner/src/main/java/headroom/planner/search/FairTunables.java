package headroom.planner.search;

import headroom.engine.RunInput;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Topology;
import headroom.engine.spec.Size;
import headroom.engine.waits.Source;
import headroom.models.fair.config.AllocationFile;
import headroom.models.fair.config.Element;
import headroom.models.fair.config.FairPreemptionSettings;
import headroom.models.fair.config.FairSettings;
import headroom.models.fair.config.Policy;
import headroom.models.fair.config.QueueSettings;
import headroom.models.yarn.syntax.QueuePathSyntax;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What may be varied under the Fair Scheduler. */
final class FairTunables extends Tunables {
  private static final String INCREMENT = "yarn.resource-types.memory-mb.increment-allocation";
  private static final String UNSET = "unlimited";
  private static final String TIMEOUTS = "300 120 30 10";
  private static final double[] MINIMUM_SHARES = {0.05, 0.1, 0.2, 0.3, 0.5};
  private static final double[] MAXIMUM_SHARES = {0.2, 0.3, 0.4, 0.5, 0.6, 0.8};
  private static final long GIB_MB = 1024;

  private final AllocationFile file;
  private final FairSettings settings;
  private final Map<String, QueueSettings> queues = new HashMap<>();

  FairTunables(RunInput input, Topology topology, Summary run) {
    super(input.scenario(), run);
    file = new AllocationFile(scenario, topology.types(), new Warnings());
    settings = FairSettings.read(scenario.properties(), topology.types());
    queues.put(QueuePathSyntax.ROOT, file.queue(QueuePathSyntax.ROOT, null));
    add(SettingKind.AM_SHARE, "", Element.DEFAULT_MAX_AM_SHARE, "0.5", list(AM_SHARES + " -1"));
    for (Element limit : List.of(Element.DEFAULT_MAX_APPS, Element.DEFAULT_USER_MAX_APPS)) {
      if (file.source(limit, "", UNSET).location() != null) {
        add(SettingKind.RUNNING_APPS, "", limit, UNSET, list(RUNNING_APPS));
      }
    }
    queuesWithWork().forEach(this::addQueue);

    addProperty(SettingKind.PREEMPTION, FairPreemptionSettings.ENABLE, "false", "false true");
    add(SettingKind.PREEMPTION, "", Element.DEFAULT_FAIR_SHARE_TIMEOUT, UNSET, list(TIMEOUTS))
        .needing(preemptionOn());
    add(
        SettingKind.PREEMPTION_PACE,
        "",
        Element.DEFAULT_FAIR_SHARE_THRESHOLD,
        "0.5",
        list("0.2 0.5 0.8 1"));
    addProperty(SettingKind.ROUNDING, MINIMUM_MB, "1024", STEPS_MB);
    add(
        SettingKind.ROUNDING,
        "",
        INCREMENT,
        new Source(INCREMENT, String.valueOf(settings.increment().memoryMb()), null),
        list(STEPS_MB));
    addProperty(SettingKind.PACE, FairSettings.MULTIPLE, "false", "false true");
  }

  private void addQueue(String path) {
    QueueSettings parent = queues.get(QueuePathSyntax.parent(path));
    // Submissions to a queue that cannot exist are counted under the name that they gave.
    if (parent == null || !QueuePathSyntax.isValid(path)) {
      return;
    }
    QueueSettings queue = file.queue(path, parent);
    queues.put(path, queue);
    add(SettingKind.SHARE, path, Element.WEIGHT, "1", list(WEIGHTS));

    Source maximum = queue.maximum().source();
    add(
        SettingKind.MAXIMUM,
        path,
        Element.MAX_RESOURCES.key(path),
        maximum,
        maximum.location() == null
            ? partsOfCluster(MAXIMUM_SHARES, false)
            : OrderedValues.multiples(maximum.value()));
    List<String> minimums = new ArrayList<>(List.of("0 mb, 0 vcores"));
    minimums.addAll(
        queue.minimum().isZero()
            ? partsOfCluster(MINIMUM_SHARES, true)
            : OrderedValues.multiples(file.source(Element.MIN_RESOURCES, path, "").value()));
    add(SettingKind.MINIMUM, path, Element.MIN_RESOURCES, minimums.get(0), minimums);
    add(
        SettingKind.RUNNING_APPS,
        path,
        Element.MAX_APPS.key(path),
        queue.maxRunningApps().source(),
        list(RUNNING_APPS));
    if (settings.preemption()) {
      add(SettingKind.PROTECTION, path, Element.PREEMPTABLE, "true", list("true false"));
    }
    if (isLeaf(path) && !file.isParent(path)) {
      add(
          SettingKind.AM_SHARE,
          path,
          Element.MAX_AM_SHARE.key(path),
          queue.maxAmShare().source(),
          list(AM_SHARES + " -1"));
      String key = Element.POLICY.key(path);
      add(
          SettingKind.ORDERING,
          path,
          key,
          new Source(key, queue.policy().label(), null),
          list(parent.policy() == Policy.DRF ? "fifo fair drf" : "fifo fair"));
      add(
              SettingKind.PREEMPTION_PACE,
              path,
              Element.FAIR_SHARE_TIMEOUT.key(path),
              file.inheritedSource(
                  Element.FAIR_SHARE_TIMEOUT, Element.DEFAULT_FAIR_SHARE_TIMEOUT, path, UNSET),
              list(TIMEOUTS))
          .needing(preemptionOn());
    }
  }

  private Map<String, String> preemptionOn() {
    return settings.preemption() ? Map.of() : Map.of(FairPreemptionSettings.ENABLE, "true");
  }

  /** Amounts, which all releases take. A maximum leaves the vcores alone. */
  private List<String> partsOfCluster(double[] shares, boolean ofVcoresToo) {
    long memoryMb =
        scenario.nodes().stream().mapToLong(group -> group.count() * group.size().memoryMb()).sum();
    long vcores =
        scenario.nodes().stream()
                .mapToLong(group -> group.count() * group.size().milliVcores())
                .sum()
            / Size.MILLI;
    return Arrays.stream(shares)
        .mapToObj(
            share ->
                (long) Math.ceil(share * (double) memoryMb / GIB_MB) * GIB_MB
                    + " mb, "
                    + (ofVcoresToo ? (long) Math.ceil(share * (double) vcores) : vcores)
                    + " vcores")
        .distinct()
        .toList();
  }

  private OrderedValues add(
      SettingKind kind, String queue, Element element, String byDefault, List<String> values) {
    return add(kind, queue, element.key(queue), file.source(element, queue, byDefault), values);
  }
}
