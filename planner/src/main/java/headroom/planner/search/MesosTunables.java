package headroom.planner.search;

import headroom.engine.conf.ConfKey;
import headroom.engine.input.SettingTree;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.waits.Source;
import headroom.models.mesos.config.RoleNames;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** What may be varied under Mesos. */
final class MesosTunables extends Tunables {
  private static final double[] GUARANTEED_SHARES = {0, 0.05, 0.1, 0.2, 0.3, 0.5};
  private static final double[] LIMITED_SHARES = {0.2, 0.3, 0.4, 0.5, 0.6, 0.8};

  MesosTunables(Scenario scenario, Summary run) {
    super(scenario, run);
    for (String queue : queuesWithWork()) {
      String role = RoleNames.ofQueue(queue, scenario.scheduler().location());
      add(SettingKind.SHARE, queue, "1", list(WEIGHTS), "weights", role);
      // Mesos takes quotas for top-level roles alone, and none for the default role.
      if (!role.contains("/") && !role.equals("*")) {
        addQuota(queue, role, "cpus", size -> (double) size.milliVcores() / Size.MILLI);
        addQuota(queue, role, "mem", size -> (double) size.memoryMb());
      }
    }
    add(SettingKind.PACE, "", "5", list("0 1 5 30 120"), "conf", ConfKey.REFUSE_SECONDS.property());
    add(SettingKind.PACE, "", "120s", list("5s 30s 120s 600s"), "conf", ConfKey.REJECT.property());
  }

  private void addQuota(String queue, String role, String resource, ToDoubleFunction<Size> ofNode) {
    double total =
        scenario.nodes().stream()
            .mapToDouble(group -> group.count() * ofNode.applyAsDouble(group.size()))
            .sum();
    add(
        SettingKind.MINIMUM,
        queue,
        "0",
        parts(total, GUARANTEED_SHARES),
        "quotas",
        role,
        "guarantees",
        resource);
    List<String> limits = new ArrayList<>(parts(total, LIMITED_SHARES));
    if (find("quotas", role, "limits", resource).isPresent()) {
      limits.addAll(parts(total, 1));
    }
    add(SettingKind.MAXIMUM, queue, "unlimited", limits, "quotas", role, "limits", resource);
  }

  private static List<String> parts(double total, double... shares) {
    return Arrays.stream(shares)
        .mapToObj(share -> String.valueOf((long) Math.ceil(share * total)))
        .distinct()
        .toList();
  }

  private void add(
      SettingKind kind, String queue, String byDefault, List<String> values, String... path) {
    String key = "mesos." + String.join(".", path);
    add(
        kind,
        queue,
        key,
        new Source(key, find(path).map(SettingTree::text).orElse(byDefault), null),
        values);
  }

  private Optional<SettingTree> find(String... path) {
    Optional<SettingTree> tree = Optional.ofNullable(scenario.mesos());
    for (String name : path) {
      tree = tree.flatMap(parent -> parent.child(name));
    }
    return tree;
  }
}
