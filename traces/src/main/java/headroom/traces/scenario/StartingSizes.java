package headroom.traces.scenario;

import headroom.engine.input.Warnings;
import headroom.engine.scaling.Autoscaling;
import headroom.engine.scaling.ManagedLimits;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.spec.NodeGroup;
import headroom.traces.io.InputLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Brings the counts of autoscaled groups within their policies' bounds, as the vendors do. */
final class StartingSizes {
  private StartingSizes() {}

  static List<NodeGroup> within(
      List<Autoscaling> policies, List<NodeGroup> stated, Warnings warnings) {
    Map<String, Integer> counts = new HashMap<>();
    Map<String, Integer> most = new HashMap<>();
    stated.forEach(group -> counts.put(group.name(), group.count()));
    for (Autoscaling entry : policies) {
      int[] sizes =
          entry.groups().stream()
              .mapToInt(
                  group ->
                      Math.max(
                          group.least(),
                          Math.min(group.most(), counts.getOrDefault(group.name(), 0))))
              .toArray();
      if (entry.policy() instanceof ManagedLimits limits) {
        fitTotal(limits, entry.groups(), sizes);
      }
      for (int i = 0; i < sizes.length; i++) {
        counts.put(entry.groups().get(i).name(), sizes[i]);
        most.put(entry.groups().get(i).name(), entry.groups().get(i).most());
      }
    }
    List<NodeGroup> groups = new ArrayList<>();
    long nodes = 0;
    for (NodeGroup group : stated) {
      int count = counts.getOrDefault(group.name(), 0);
      nodes += most.getOrDefault(group.name(), count);
      InputLimits.check(
          nodes, InputLimits.NODES, "nodes that the policies allow", group.location());
      if (count != group.count()) {
        warnings.add(
            group.location(),
            "the count of %s is %s, which is outside its policy's bounds, so it starts with %s"
                .formatted(group.name(), group.count(), count));
      }
      groups.add(group.withCount(count));
    }
    return List.copyOf(groups);
  }

  /** EMR's managed limits bind the sum of the groups. */
  private static void fitTotal(ManagedLimits limits, List<ScaledGroup> groups, int[] sizes) {
    List<Integer> perNode = limits.unitsPerNode();
    long units =
        IntStream.range(0, sizes.length).mapToLong(i -> (long) sizes[i] * perNode.get(i)).sum();
    for (int i = sizes.length - 1; i >= 0; i--) {
      for (; units > limits.most() && sizes[i] > groups.get(i).least(); sizes[i]--) {
        units -= perNode.get(i);
      }
    }
    for (int i = 0; i < sizes.length; i++) {
      for (;
          units < limits.least()
              && units + perNode.get(i) <= limits.most()
              && sizes[i] < groups.get(i).most();
          sizes[i]++) {
        units += perNode.get(i);
      }
    }
  }
}
