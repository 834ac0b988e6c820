package headroom.planner;

import headroom.engine.api.Api;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An application for {@link StudyBuilder#submit}, whose stages run one after the other. */
@Api
public final class Job {
  private final String id;
  private final String user;
  private final List<StageSpec> stages = new ArrayList<>();
  private String queue = "default";
  private long submitMs;
  private @Nullable Size master;
  private @Nullable String framework;
  private final Map<String, String> conf = new TreeMap<>();
  private int sparkJob;
  private long pauseMs;
  private List<String> after = List.of();
  private @Nullable Long deadlineMs;

  private Job(String id, String user) {
    this.id = id;
    this.user = user;
  }

  /** Starts one that is submitted to {@code default} at time 0, with a master of 1 GiB. */
  public static Job of(String id, String user) {
    return new Job(id, user);
  }

  public Job queue(String name) {
    queue = name;
    return this;
  }

  public Job submitAt(Duration sinceStart) {
    submitMs = notNegative(sinceStart.toMillis(), "the time of submission");
    return this;
  }

  /** Holds it back until the jobs with these ids have finished. If one fails, it never runs. */
  public Job after(String... ids) {
    after = List.of(ids);
    return this;
  }

  /** Sets when it should have finished, on the clock of {@link #submitAt}. */
  public Job deadline(Duration sinceStart) {
    deadlineMs = notNegative(sinceStart.toMillis(), "the deadline");
    return this;
  }

  public Job master(long memoryMb, int vcores) {
    master = size(memoryMb, vcores);
    return this;
  }

  /**
   * Chooses what decides on its containers: {@code spark}, {@code mapreduce} or {@code tez}.
   * Spark's properties then give the size of its executors, and of its master unless that is set.
   */
  public Job framework(String name) {
    framework = name;
    return this;
  }

  /** Sets a property of its framework, such as {@code spark.executor.instances}. */
  public Job conf(String property, Object value) {
    conf.put(property, value.toString());
    return this;
  }

  /** Lets the next stage wait so long after the one before. Under Spark it begins a new job. */
  public Job pause(Duration length) {
    pauseMs += notNegative(length.toMillis(), "the pause");
    sparkJob++;
    return this;
  }

  /** Sets the share of their time, from 0 to 1, in which the tasks of the last stage compute. */
  public Job cpu(double share) {
    if (stages.isEmpty() || !(share >= 0 && share <= 1)) {
      throw new InputException(
          location(),
          "the use of CPU is " + share + ", or has no stage",
          "give a share from 0 to 1, after the stage");
    }
    int last = stages.size() - 1;
    stages.set(last, stages.get(last).withCpu(new CpuUse(share, CpuUse.ONE_PER_VCORE)));
    return this;
  }

  /** Adds a stage of identical tasks, which is ready when the one before it has finished. */
  public Job stage(String name, int tasks, long memoryMb, int vcores, Duration each) {
    notNegative(tasks, "the number of tasks");
    List<Integer> after = stages.isEmpty() ? List.of() : List.of(stages.size() - 1);
    stages.add(
        new StageSpec(
                name,
                after,
                size(memoryMb, vcores),
                null,
                Durations.uniform(tasks, each.toMillis()),
                pauseMs)
            .withSpark(new SparkStage(sparkJob, SparkStage.DEFAULT.pool(), null, 0, false)));
    pauseMs = 0;
    return this;
  }

  AppSpec spec() {
    var stated = new MasterSpec(master == null ? Size.of(1024, 1) : master, null, 0);
    AppSpec app =
        AppSpec.of(id, submitMs, queue, user, stated, List.copyOf(stages), location())
            .withFramework(framework, Collections.unmodifiableMap(new TreeMap<>(conf)))
            .withAfter(after)
            .withDeadline(deadlineMs);
    return master == null ? SparkContainers.withOwnMaster(app) : app;
  }

  private Size size(long memoryMb, int vcores) {
    return Size.of(
        notNegative(memoryMb, "the memory"), notNegative(vcores, "the number of vcores"));
  }

  private long notNegative(long value, String what) {
    if (value < 0) {
      throw new InputException(location(), what + " is negative", "use 0 or more");
    }
    return value;
  }

  private Location location() {
    return Location.of("job " + id);
  }
}
