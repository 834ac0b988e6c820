package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.security.NullGroupsMapping;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Builds Hadoop's configuration from the scenario's files and overrides. */
final class HadoopConfig {
  private static final String CAPACITY = "yarn.scheduler.capacity.";

  private HadoopConfig() {}

  static YarnConfiguration of(Setup setup) throws IOException {
    YarnConfiguration conf = new YarnConfiguration();
    String allocations = "none"; // Not on the class path, so the defaults apply.
    for (Path file : setup.config()) {
      if (Files.readString(file).replaceAll("(?s)<!--.*?-->", "").contains("<allocations")) {
        allocations = file.toString();
      } else {
        conf.addResource(file.toUri().toURL());
      }
    }
    setup.overrides().forEach(conf::set);
    if (conf.getBoolean(CAPACITY + "multi-node-placement-enabled", false)) {
      throw new IllegalArgumentException("multi-node placement is not supported");
    }
    conf.set("yarn.scheduler.fair.allocation.file", allocations);

    // Schedule on heartbeats only.
    conf.setBoolean(CAPACITY + "schedule-asynchronously.enable", false);
    conf.setBoolean("yarn.scheduler.fair.continuous-scheduling-enabled", false);

    boolean labelled = setup.machines().stream().anyMatch(node -> node.label() != null);
    conf.setBoolean(
        YarnConfiguration.NODE_LABELS_ENABLED,
        setup.scheduler().equals("capacity")
            && (labelled || YarnConfiguration.areNodeLabelsEnabled(conf)));

    isolate(conf);
    // The referee hears of containers through the timeline publisher.
    conf.setBoolean(YarnConfiguration.APPLICATION_HISTORY_SAVE_NON_AM_CONTAINER_META_INFO, true);
    return conf;
  }

  /** A production file must not send the referee to any service, store or shell. */
  private static void isolate(YarnConfiguration conf) {
    conf.set("fs.defaultFS", "file:///");
    conf.set("hadoop.security.authentication", "simple");
    conf.set("hadoop.security.group.mapping", NullGroupsMapping.class.getName());
    conf.set(YarnConfiguration.SCHEDULER_CONFIGURATION_STORE_CLASS, "file");
    conf.set(
        YarnConfiguration.RM_CONFIGURATION_PROVIDER_CLASS,
        YarnConfiguration.DEFAULT_RM_CONFIGURATION_PROVIDER_CLASS);
    conf.unset(YarnConfiguration.YARN_AUTHORIZATION_PROVIDER);
    conf.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    conf.setBoolean(YarnConfiguration.AM_SCHEDULING_NODE_BLACKLISTING_ENABLED, false);
  }
}
