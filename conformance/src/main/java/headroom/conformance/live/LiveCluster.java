package headroom.conformance.live;

import headroom.conformance.referee.WithoutSiteFiles;
import headroom.conformance.referee.input.Amount;
import headroom.conformance.referee.input.Setup;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.logging.LogManager;
import org.apache.hadoop.security.NullGroupsMapping;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;

/** Hadoop's MiniYARNCluster with a scenario's nodes and files. It listens on loopback only. */
final class LiveCluster implements AutoCloseable {
  private static final String DAEMON_LOG_PATTERN = "%d{ISO8601} %p %c: %m%n";

  private final MiniYARNCluster cluster;
  private final FileAppender log;

  LiveCluster(Setup setup, boolean asynchronous, Path logFile, Path scratch)
      throws IOException, YarnException, InterruptedException {
    log = new FileAppender(new PatternLayout(DAEMON_LOG_PATTERN), logFile.toString(), false);
    LogManager.getLogManager().reset(); // Guice warns of several web servers in one JVM.
    logger().setLevel(Level.INFO);
    logger().setAdditivity(false);
    logger().addAppender(log);
    Thread.currentThread().setContextClassLoader(new WithoutSiteFiles());
    System.setProperty("test.build.data", scratch.toString());
    cluster = new MiniYARNCluster("live", setup.machines().size(), 1, 1);
    cluster.init(configuration(setup, asynchronous, scratch));
    cluster.start();
    if (!cluster.waitForNodeManagersToConnect(60_000)) {
      close();
      throw new IOException("the NodeManagers did not register; see " + logFile);
    }
  }

  private static Logger logger() {
    return Logger.getLogger(ResourceManager.class.getPackageName());
  }

  private static YarnConfiguration configuration(Setup setup, boolean asynchronous, Path scratch)
      throws IOException {
    var conf = new YarnConfiguration();
    for (Path file : setup.config()) {
      conf.addResource(file.toUri().toURL());
    }

    conf.setBoolean("yarn.scheduler.capacity.schedule-asynchronously.enable", asynchronous);
    conf.set("hadoop.security.group.mapping", NullGroupsMapping.class.getName());
    conf.set("hadoop.tmp.dir", scratch.toString());
    conf.set(YarnConfiguration.RM_BIND_HOST, "127.0.0.1");
    conf.set(YarnConfiguration.NM_BIND_HOST, "127.0.0.1");
    conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    conf.setFloat(YarnConfiguration.NM_MAX_PER_DISK_UTILIZATION_PERCENTAGE, 100);
    Amount node = setup.machines().get(0).size();
    conf.setLong(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, node.memoryMb());
    conf.setInt(YarnConfiguration.NM_VCORES, node.vcores());
    return conf;
  }

  ResourceManager resourceManager() {
    return cluster.getResourceManager();
  }

  /** Saves the answer of one of the ResourceManager's REST resources, such as {@code apps}. */
  void dump(String resource, Path file) throws IOException {
    String address = WebAppUtils.getRMWebAppURLWithoutScheme(cluster.getConfig());
    int port = URI.create("http://" + address).getPort();
    var connection =
        URI.create("http://127.0.0.1:" + port + "/ws/v1/cluster/" + resource)
            .toURL()
            .openConnection(Proxy.NO_PROXY);
    connection.setRequestProperty("Accept", "application/json");
    try (InputStream answer = connection.getInputStream()) {
      Files.copy(answer, file, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  @Override
  public void close() {
    cluster.stop();
    logger().removeAppender(log);
    log.close();
  }
}
