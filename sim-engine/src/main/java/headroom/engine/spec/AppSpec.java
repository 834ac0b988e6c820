package headroom.engine.spec;

import headroom.engine.api.Api;
import headroom.engine.input.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One application of a workload.
 *
 * @param priority null where the queue's default applies
 * @param framework what decides on its containers, such as {@code spark}; null for the default
 * @param conf the framework's properties
 * @param reservation the id of the {@link ReservationSpec} that it runs in, if any
 * @param after the ids of the applications that must finish before it is submitted
 * @param deadlineMs when it should have finished, on the clock of {@code submitMs}; null for none
 */
@Api
public record AppSpec(
    String id,
    long submitMs,
    String queue,
    String user,
    @Nullable Integer priority,
    MasterSpec master,
    List<StageSpec> stages,
    @Nullable String framework,
    Map<String, String> conf,
    @Nullable String reservation,
    @Nullable Recorded recorded,
    Location location,
    List<String> after,
    @Nullable Long deadlineMs) {

  /** Makes an application that waits for no other and has no deadline. */
  public AppSpec(
      String id,
      long submitMs,
      String queue,
      String user,
      @Nullable Integer priority,
      MasterSpec master,
      List<StageSpec> stages,
      @Nullable String framework,
      Map<String, String> conf,
      @Nullable String reservation,
      @Nullable Recorded recorded,
      Location location) {
    this(
        id,
        submitMs,
        queue,
        user,
        priority,
        master,
        stages,
        framework,
        conf,
        reservation,
        recorded,
        location,
        List.of(),
        null);
  }

  /** Returns an application that sets nothing optional. */
  public static AppSpec of(
      String id,
      long submitMs,
      String queue,
      String user,
      MasterSpec master,
      List<StageSpec> stages,
      Location location) {
    return new AppSpec(
        id, submitMs, queue, user, null, master, stages, null, Map.of(), null, null, location);
  }

  /**
   * Returns the same work under another id, time and queue. Its recorded times and its deadline
   * move with it.
   */
  public AppSpec resubmitted(String newId, long newSubmitMs, String newQueue) {
    long shiftMs = newSubmitMs - submitMs;
    Recorded shifted =
        recorded == null
            ? null
            : new Recorded(recorded.startMs() + shiftMs, recorded.finishMs() + shiftMs);
    return new AppSpec(
        newId,
        newSubmitMs,
        newQueue,
        user,
        priority,
        master,
        stages,
        framework,
        conf,
        reservation,
        shifted,
        location,
        after,
        deadlineMs == null ? null : deadlineMs + shiftMs);
  }

  /** Returns it at another time, with its recorded times and its deadline where they were. */
  public AppSpec submittedAt(long newSubmitMs) {
    return resubmitted(id, newSubmitMs, queue).withRecorded(recorded).withDeadline(deadlineMs);
  }

  public AppSpec withPriority(@Nullable Integer newPriority) {
    return new AppSpec(
        id,
        submitMs,
        queue,
        user,
        newPriority,
        master,
        stages,
        framework,
        conf,
        reservation,
        recorded,
        location,
        after,
        deadlineMs);
  }

  public AppSpec withWork(MasterSpec newMaster, List<StageSpec> newStages) {
    return new AppSpec(
        id,
        submitMs,
        queue,
        user,
        priority,
        newMaster,
        newStages,
        framework,
        conf,
        reservation,
        recorded,
        location,
        after,
        deadlineMs);
  }

  public AppSpec withConf(Map<String, String> newConf) {
    return withFramework(framework, newConf);
  }

  public AppSpec withFramework(@Nullable String newFramework, Map<String, String> newConf) {
    return new AppSpec(
        id,
        submitMs,
        queue,
        user,
        priority,
        master,
        stages,
        newFramework,
        newConf,
        reservation,
        recorded,
        location,
        after,
        deadlineMs);
  }

  public AppSpec withRecorded(@Nullable Recorded newRecorded) {
    return new AppSpec(
        id,
        submitMs,
        queue,
        user,
        priority,
        master,
        stages,
        framework,
        conf,
        reservation,
        newRecorded,
        location,
        after,
        deadlineMs);
  }

  public AppSpec withAfter(List<String> newAfter) {
    return inPipeline(newAfter, deadlineMs);
  }

  public AppSpec withDeadline(@Nullable Long newDeadlineMs) {
    return inPipeline(after, newDeadlineMs);
  }

  private AppSpec inPipeline(List<String> newAfter, @Nullable Long newDeadlineMs) {
    return new AppSpec(
        id,
        submitMs,
        queue,
        user,
        priority,
        master,
        stages,
        framework,
        conf,
        reservation,
        recorded,
        location,
        newAfter,
        newDeadlineMs);
  }
}
