package headroom.traces.policy;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.scaling.DataprocPolicy;
import headroom.engine.scaling.PolicyValue;
import headroom.engine.scaling.ScaledGroup;
import headroom.engine.spec.NodeGroup;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a Dataproc autoscaling policy, with the ranges and defaults of Google's API. */
final class DataprocReader {
  private static final long DAY_SECONDS = 86_400;
  private static final int COOLDOWN_SECONDS = 120;
  private static final int LEAST_PRIMARIES = 2;
  private static final Pattern IMAGE =
      Pattern.compile("(\\d{1,3})\\.(\\d{1,3})(?:\\.(\\d{1,5}))?(?:-.*)?");

  private DataprocReader() {}

  static BoundPolicy read(PolicyBlock root, PolicyUse use, Warnings warnings) {
    root.allowing(
        "workerConfig",
        "secondaryWorkerConfig",
        "basicAlgorithm",
        "id",
        "name",
        "labels",
        "clusterType");
    List<String> names = use.groups().stream().map(NodeGroup::name).toList();
    if (names.size() > 2) {
      throw new InputException(
          use.location(),
          "a Dataproc policy resizes two groups, not " + names.size(),
          "name the primary workers' group, and then the secondary workers'");
    }
    PolicyBlock primary = workers(root, "workerConfig", names.get(0));
    PolicyBlock secondary =
        workers(
            names.size() > 1 ? root : root.unused(),
            "secondaryWorkerConfig",
            names.get(names.size() - 1));
    List<ScaledGroup> groups =
        List.of(
            bounds(primary, names.get(0), LEAST_PRIMARIES, null),
            bounds(secondary, names.get(names.size() - 1), 0, 0));
    if (names.size() == 1 && groups.get(1).most() > 0) {
      warnings.add(
          use.location(),
          "the policy never adds secondary workers, since 'groups' names only the primary ones; name a second group");
    }
    int unstatedWeight =
        primary.find("weight").isPresent() || secondary.find("weight").isPresent() ? 0 : 1;
    if (unstatedWeight == 1
        && names.size() == 2
        && groups.stream().allMatch(group -> group.most() > group.least())) {
      warnings.add(
          root.location(),
          "the policy gives no weights, so it keeps as many primary workers as secondary ones, within their bounds");
    }
    PolicyBlock algorithm =
        root.block("basicAlgorithm")
            .allowing("cooldownPeriod", "yarnConfig", "sparkStandaloneConfig");
    if (algorithm.has("sparkStandaloneConfig")) {
      throw new InputException(
          algorithm.location(),
          "this policy scales standalone Spark, which Headroom does not simulate",
          "use a policy with yarnConfig");
    }
    PolicyBlock yarn =
        algorithm
            .block("yarnConfig")
            .allowing(
                "scaleUpFactor",
                "scaleDownFactor",
                "scaleUpMinWorkerFraction",
                "scaleDownMinWorkerFraction",
                "gracefulDecommissionTimeout");
    var policy =
        new DataprocPolicy(
            weight(primary, unstatedWeight),
            weight(secondary, unstatedWeight),
            algorithm.timeMs("cooldownPeriod", COOLDOWN_SECONDS, DAY_SECONDS, COOLDOWN_SECONDS),
            yarn.number("scaleUpFactor", PolicyValue.Unit.REAL, 0, 1, null),
            yarn.number("scaleDownFactor", PolicyValue.Unit.REAL, 0, 1, null),
            yarn.number("scaleUpMinWorkerFraction", PolicyValue.Unit.REAL, 0, 1, 0),
            yarn.number("scaleDownMinWorkerFraction", PolicyValue.Unit.REAL, 0, 1, 0),
            yarn.timeMs("gracefulDecommissionTimeout", 0, DAY_SECONDS, null),
            use.image() == null ? DataprocPolicy.Image.NEWEST : image(use.image()));
    return new BoundPolicy(policy, groups.subList(0, names.size()));
  }

  private static PolicyBlock workers(PolicyBlock root, String key, String group) {
    return root.block(key).about(group).allowing("minInstances", "maxInstances", "weight");
  }

  private static ScaledGroup bounds(
      PolicyBlock workers, String group, int floor, @Nullable Integer unstatedMost) {
    int least = workers.nodes("minInstances", floor, floor);
    int most = workers.nodes("maxInstances", floor, unstatedMost);
    workers.checkOrder("minInstances", least, "maxInstances", most);
    return new ScaledGroup(group, least, most, workers.key("maxInstances"));
  }

  private static int weight(PolicyBlock workers, int unstated) {
    return (int) workers.number("weight", PolicyValue.Unit.WHOLE, 0, Integer.MAX_VALUE, unstated);
  }

  private static DataprocPolicy.Image image(Setting version) {
    Matcher parts = IMAGE.matcher(version.value());
    if (!parts.matches()) {
      throw version.invalid(
          "is not a Dataproc image version", "write one such as 2.2 or 2.1.5-debian11");
    }
    return new DataprocPolicy.Image(
        Integer.parseInt(parts.group(1)),
        Integer.parseInt(parts.group(2)),
        parts.group(3) == null ? Integer.MAX_VALUE : Integer.parseInt(parts.group(3)));
  }
}
