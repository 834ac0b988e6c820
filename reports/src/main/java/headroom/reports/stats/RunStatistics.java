package headroom.reports.stats;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Container;
import headroom.engine.cost.CostItem;
import headroom.engine.input.Location;
import headroom.engine.input.Warning;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.AppResult;
import headroom.engine.results.NodeEvent;
import headroom.engine.results.QueueSample;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.results.RunStart;
import headroom.engine.results.Sample;
import headroom.engine.results.UserSample;
import headroom.engine.spec.ImportMark;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Sums up a run in memory. It keeps 48 bytes for each application, and nothing for a container. */
public final class RunStatistics implements ResultSink {
  private static final int NAMED_LEFT = 20;

  /** A longer path is no real queue's, and its ancestors' names would fill the heap. */
  private static final int LONGEST_NESTED_PATH = 1000;

  private final AppMeasures log = new AppMeasures();
  private final GroupTotals cluster = new GroupTotals(null, AppMeasures.Chain.QUEUE);
  private final ClusterTotals clusterOnly = new ClusterTotals();
  private final Map<String, GroupTotals> queues = new HashMap<>();
  private final Map<String, GroupTotals> users = new HashMap<>();
  private final List<String> firstLeft = new ArrayList<>();
  private final BiConsumer<Integer, AppOutcome> outcomes;
  private @Nullable Sample latest;
  private final long[] markedApps = new long[ImportMark.values().length];
  private final double[] markedMbMs = new double[markedApps.length];
  private long refusedWarmUps;
  private long appsLeft;
  private int[] consideredTypes = {};
  private Fairness fairness = new Fairness(1, 1);
  private @Nullable RunStart start;
  private @Nullable RunEnd end;

  public RunStatistics() {
    this((number, app) -> {});
  }

  /** Also passes on each submitted application as it ends, with its place in the workload. */
  public RunStatistics(BiConsumer<Integer, AppOutcome> outcomes) {
    this.outcomes = outcomes;
  }

  @Override
  public void started(RunStart start) {
    this.start = start;
    consideredTypes = new int[start.consideredTypes().size()];
    for (int i = 0; i < consideredTypes.length; i++) {
      consideredTypes[i] = start.types().names().indexOf(start.consideredTypes().get(i));
    }
  }

  @Override
  public void app(AppResult app) {
    for (ImportMark mark : app.marks()) {
      markedApps[mark.ordinal()]++;
      markedMbMs[mark.ordinal()] += app.usage().allocatedMbMs();
    }
    if (app.marks().contains(ImportMark.WARM_UP)) {
      queue(app.intendedQueue()).addUsage(app.usage());
      user(app.user()).addUsage(app.usage());
      refusedWarmUps += AppOutcome.of(app).isRefused() ? 1 : 0;
      return;
    }
    if (app.finishMs() == Container.NOT_YET && appsLeft++ < NAMED_LEFT) {
      firstLeft.add(app.id());
    }
    if (app.state() != AppState.UNSUBMITTED) {
      GroupTotals queue = queue(app.intendedQueue());
      GroupTotals user = user(app.user());
      AppOutcome outcome = AppOutcome.of(app);
      outcomes.accept(app.number(), outcome);
      int entry = log.add(outcome, queue.latestEntry, user.latestEntry);
      queue.latestEntry = entry;
      user.latestEntry = entry;
      clusterOnly.add(app);
      queue.addApp(app);
      user.addApp(app);
    }
  }

  @Override
  public void sample(Sample sample) {
    addLatestSample(sample.timeMs() - 1);
    latest = sample;
    fairness = Fairness.of(sample, consideredTypes);
  }

  @Override
  public void node(NodeEvent event) {
    clusterOnly.add(event);
  }

  @Override
  public void ended(RunEnd end) {
    addLatestSample(end.endMs());
    this.end = end;
  }

  /** A sample also counts for those after it that were left out because nothing had changed. */
  private void addLatestSample(long untilMs) {
    if (latest == null || start == null) {
      return;
    }
    long timeMs = latest.timeMs();
    long samples = 1 + Math.max(0, untilMs - timeMs) / start.sampleMs();
    for (QueueSample queue : latest.queues()) {
      GroupTotals totals = queue(queue.queue());
      if (queue.liveApps() > 0) {
        totals.addUse(timeMs, samples, queue.used(), queue.pending());
        totals.addRequestedVcores(timeMs, queue.requestedMilliVcores());
        for (UserSample user : queue.users()) {
          user(user.user()).addUse(timeMs, samples, user.used(), user.pending());
        }
      }
    }
    clusterOnly.add(latest, samples, fairness);
  }

  /** Returns the fairness of the latest sample. */
  public Fairness fairness() {
    return fairness;
  }

  /** Returns the summary of a run that has ended. */
  public Summary summary(RunSources sources) {
    if (start == null || end == null) {
      throw new IllegalStateException("the run has not ended");
    }

    Map<String, Double> figures = cluster.figures(log, start, end.endMs());
    figures.putAll(clusterOnly.figures(start, end, cluster.allocatedMbMs()));
    Map<ImportMark, MarkedApps> marks = marks();
    Map<String, Double> queueCosts = new HashMap<>();
    Map<String, Double> userCosts = new HashMap<>();
    for (CostItem item : end.bill().items()) {
      if (item.group().isEmpty()) {
        userCosts.merge(item.user(), item.cost(), Double::sum);
        for (String path = item.queue(); path != null; path = parent(path)) {
          queueCosts.merge(path, item.cost(), Double::sum);
        }
      }
    }
    return new Summary(
        new Summary.Setup(
            start.scheduler(),
            start.types().names(),
            start.consideredTypes(),
            start.sampleMs(),
            new TreeMap<>(sources.digests()),
            warnings(sources, start, marks),
            sources.origin(),
            marks,
            Optional.ofNullable(end.cpu())),
        new Summary.Close(end.ending(), end.endMs(), appsLeft, List.copyOf(firstLeft)),
        new GroupStatistics(
            List.copyOf(figures.keySet()), figures.values(), cluster.unmetMsByCause()),
        statistics(queues, start, end.endMs(), queueCosts),
        statistics(users, start, end.endMs(), userCosts));
  }

  private Map<ImportMark, MarkedApps> marks() {
    Map<ImportMark, MarkedApps> marks = new EnumMap<>(ImportMark.class);
    for (ImportMark mark : ImportMark.values()) {
      if (markedApps[mark.ordinal()] > 0) {
        double share = markedMbMs[mark.ordinal()] / Math.max(1, cluster.allocatedMbMs());
        marks.put(mark, new MarkedApps(markedApps[mark.ordinal()], Json.rounded(share)));
      }
    }
    return marks;
  }

  private List<Warning> warnings(
      RunSources sources, RunStart start, Map<ImportMark, MarkedApps> marks) {
    List<Warning> warnings = new ArrayList<>(sources.warnings());
    Location workload = Location.of("workload");
    MarkedApps unknown = marks.get(ImportMark.UNKNOWN_VCORES);
    if (unknown != null && start.consideredTypes().contains(ResourceTypes.VCORES)) {
      warnings.add(
          new Warning(
              workload,
              "this scheduler books vcores, so the results may be too good: "
                  + unknown.unknownVcores()));
    }
    if (refusedWarmUps > 0) {
      warnings.add(
          new Warning(
              workload,
              "of the work that began before the window, "
                  + Words.count(refusedWarmUps, "application")
                  + " failed or could not be placed, so the cluster starts emptier than it was"));
    }
    return List.copyOf(warnings);
  }

  private NavigableMap<String, GroupStatistics> statistics(
      Map<String, GroupTotals> groups, RunStart start, long endMs, Map<String, Double> costs) {
    NavigableMap<String, GroupStatistics> byName = new TreeMap<>();
    List<String> names = List.of();
    for (Map.Entry<String, GroupTotals> group : groups.entrySet()) {
      Map<String, Double> figures = group.getValue().figures(log, start, endMs);
      figures.put(GroupFigures.COST, costs.getOrDefault(group.getKey(), 0.0));
      names = names.isEmpty() ? List.copyOf(figures.keySet()) : names;
      byName.put(
          group.getKey(),
          new GroupStatistics(names, figures.values(), group.getValue().unmetMsByCause()));
    }
    return byName;
  }

  private GroupTotals queue(String path) {
    GroupTotals queue = queues.get(path);
    if (queue == null) {
      String parent = parent(path);
      queue = new GroupTotals(parent == null ? cluster : queue(parent), AppMeasures.Chain.QUEUE);
      queues.put(path, queue);
    }
    return queue;
  }

  private static @Nullable String parent(String path) {
    return path.length() > LONGEST_NESTED_PATH ? null : QueuePaths.parent(path);
  }

  private GroupTotals user(String name) {
    return users.computeIfAbsent(name, unused -> new GroupTotals(null, AppMeasures.Chain.USER));
  }
}
