package headroom.planner;

import headroom.engine.api.Api;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** An application for {@link StudyBuilder#submit}, whose stages run one after the other. */
@Api
public final class Job {
  private final String id;
  private final String user;
  private final List<StageSpec> stages = new ArrayList<>();
  private String queue = "default";
  private long submitMs;
  private Size master = Size.of(1024, 1);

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

  public Job master(long memoryMb, int vcores) {
    master = size(memoryMb, vcores);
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
            0));
    return this;
  }

  AppSpec spec() {
    return AppSpec.of(
        id,
        submitMs,
        queue,
        user,
        new MasterSpec(master, null, 0),
        List.copyOf(stages),
        location());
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
