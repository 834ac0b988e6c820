package headroom.conformance.referee;

import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.converter.FSConfigToCSConfigConverterMain;

/** Hadoop's converter from the Fair to the Capacity Scheduler, for a JVM of its own. */
public final class Fs2cs {
  private Fs2cs() {}

  /** Takes the arguments of {@code yarn fs2cs}, and exits as it does. */
  public static void main(String[] args) {
    Referee.avoidDns();
    Thread.currentThread().setContextClassLoader(new WithoutSiteFiles());
    FSConfigToCSConfigConverterMain.main(args);
  }
}
