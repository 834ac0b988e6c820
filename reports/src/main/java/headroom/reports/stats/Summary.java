package headroom.reports.stats;

import headroom.engine.api.Api;
import headroom.engine.input.Warning;
import headroom.engine.results.CpuBasis;
import headroom.engine.results.RunEnd;
import headroom.engine.spec.ImportMark;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/** What a run came to: the content of {@code summary.json}. */
@Api
public final class Summary {
  /** What was simulated. */
  record Setup(
      String scheduler,
      List<String> resources,
      List<String> consideredResources,
      long sampleMs,
      NavigableMap<String, String> digests,
      List<Warning> warnings,
      Optional<ZonedDateTime> origin,
      Map<ImportMark, MarkedApps> marks,
      Optional<CpuBasis> cpu) {}

  /** How it ended. */
  record Close(RunEnd.Ending ending, long endMs, long applicationsLeft, List<String> firstLeft) {}

  private final Setup setup;
  private final Close close;
  private final GroupStatistics cluster;
  private final NavigableMap<String, GroupStatistics> queues;
  private final NavigableMap<String, GroupStatistics> users;

  Summary(
      Setup setup,
      Close close,
      GroupStatistics cluster,
      NavigableMap<String, GroupStatistics> queues,
      NavigableMap<String, GroupStatistics> users) {
    this.setup = setup;
    this.close = close;
    this.cluster = cluster;
    this.queues = Collections.unmodifiableNavigableMap(queues);
    this.users = Collections.unmodifiableNavigableMap(users);
  }

  public String scheduler() {
    return setup.scheduler();
  }

  /** Returns the cluster's resource types: {@code memory-mb}, {@code vcores}, then any others. */
  public List<String> resources() {
    return setup.resources();
  }

  /** Returns the resource types that the scheduler looked at. */
  public List<String> consideredResources() {
    return setup.consideredResources();
  }

  /** Returns the spacing of the time series. */
  public long sampleMs() {
    return setup.sampleMs();
  }

  /** Returns the digest of each input file, by its name. */
  public NavigableMap<String, String> digests() {
    return Collections.unmodifiableNavigableMap(setup.digests());
  }

  public List<Warning> warnings() {
    return setup.warnings();
  }

  /** Returns the date and zone of time 0, if the workload has them. */
  public Optional<ZonedDateTime> origin() {
    return setup.origin();
  }

  Map<ImportMark, MarkedApps> marks() {
    return setup.marks();
  }

  Optional<CpuBasis> cpu() {
    return setup.cpu();
  }

  /** Returns whether tasks shared the cores of their nodes, and so could be slowed. */
  public boolean hasContention() {
    return setup.cpu().isPresent();
  }

  /** Returns whether tasks were slowed by CPU use that was assumed, for want of a figure. */
  public boolean restsOnAssumedCpu() {
    return setup.cpu().filter(CpuBasis::restsOnAssumedUse).isPresent();
  }

  public RunEnd.Ending ending() {
    return close.ending();
  }

  public long endMs() {
    return close.endMs();
  }

  /** Returns how many applications were still running, waiting or unsubmitted at the end. */
  public long applicationsLeft() {
    return close.applicationsLeft();
  }

  /** Returns the ids of the first few that were left. {@code apps.csv} has them all. */
  public List<String> firstApplicationsLeft() {
    return close.firstLeft();
  }

  public GroupStatistics cluster() {
    return cluster;
  }

  /** Returns the queues by path, parents included. */
  public NavigableMap<String, GroupStatistics> queues() {
    return queues;
  }

  /** Returns the users by name, each over all queues. */
  public NavigableMap<String, GroupStatistics> users() {
    return users;
  }
}
