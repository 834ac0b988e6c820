package headroom.reports.stats;

import headroom.engine.api.Api;
import headroom.engine.input.Warning;
import headroom.engine.results.RunEnd;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/** What a run came to: the content of {@code summary.json}. */
@Api
public final class Summary {
  /** What was simulated. */
  record Setup(
      String scheduler,
      List<String> resources,
      List<String> consideredResources,
      long sampleMs,
      SortedMap<String, String> digests,
      List<Warning> warnings) {}

  /** How it ended. */
  record Close(RunEnd.Ending ending, long endMs, long applicationsLeft, List<String> firstLeft) {}

  private final Setup setup;
  private final Close close;
  private final GroupStatistics cluster;
  private final SortedMap<String, GroupStatistics> queues;
  private final SortedMap<String, GroupStatistics> users;

  Summary(
      Setup setup,
      Close close,
      GroupStatistics cluster,
      SortedMap<String, GroupStatistics> queues,
      SortedMap<String, GroupStatistics> users) {
    this.setup = setup;
    this.close = close;
    this.cluster = cluster;
    this.queues = Collections.unmodifiableSortedMap(queues);
    this.users = Collections.unmodifiableSortedMap(users);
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
  public SortedMap<String, String> digests() {
    return Collections.unmodifiableSortedMap(setup.digests());
  }

  public List<Warning> warnings() {
    return setup.warnings();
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
  public SortedMap<String, GroupStatistics> queues() {
    return queues;
  }

  /** Returns the users by name, each over all queues. */
  public SortedMap<String, GroupStatistics> users() {
    return users;
  }
}
