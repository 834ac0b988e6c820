package headroom.engine;

import headroom.engine.input.InputException;
import headroom.engine.results.PipelineStep;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.engine.spec.Dependencies;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Says which applications are due: each at its {@code submit_ms}, or later when those that it comes
 * after have finished. Of an application that has ended, it keeps two bits.
 */
final class Submissions implements AutoCloseable {
  /** An application whose own time has come. */
  static final class Submission {
    private final AppSpec spec;
    private final int position;

    /** The positions of those in its {@code after}. */
    private int[] predecessors = {};

    private int unfinished;
    private String heldBy = "";
    private boolean isDoomed;
    private long heldMs;

    private Submission(AppSpec spec, int position) {
      this.spec = spec;
      this.position = position;
    }

    /** Returns the application with the time at which it is submitted. */
    AppSpec spec() {
      return heldMs == 0 ? spec : spec.submittedAt(spec.submitMs() + heldMs);
    }

    /** Returns whether one that it comes after has ended without finishing. */
    boolean isDoomed() {
      return isDoomed;
    }

    PipelineStep step() {
      return new PipelineStep(heldMs, heldBy, spec.deadlineMs());
    }
  }

  /** One entry of an application's {@code after}. */
  private record Follower(Submission submission, int index) {}

  private static final Comparator<Submission> BY_POSITION =
      Comparator.comparingInt(submission -> submission.position);

  private final Workload workload;
  private AppStream apps = () -> null;
  private final BitSet ended = new BitSet();
  private final BitSet finished = new BitSet();
  private final Map<Integer, List<Follower>> followersByPosition = new HashMap<>();
  private final NavigableSet<Submission> held = new TreeSet<>(BY_POSITION);
  private final PriorityQueue<Submission> released = new PriorityQueue<>(BY_POSITION);

  /** It costs a pass over the workload, so it is made when the first {@code after} is met. */
  private @Nullable Dependencies dependencies;

  private @Nullable AppSpec next;
  private int read;

  Submissions(Workload workload) {
    this.workload = workload;
  }

  /** Starts to read the workload. */
  void open() {
    apps = workload.open();
    next = apps.next();
  }

  /** Returns the next {@code submit_ms}, or {@link Scenario#NEVER}. */
  long nextMs() {
    return next == null ? Scenario.NEVER : next.submitMs();
  }

  /** Returns whether every application has been handed out. */
  boolean isEmpty() {
    return next == null && held.isEmpty() && released.isEmpty();
  }

  /** Returns an application that is to be submitted or given up now, if there is one. */
  @Nullable Submission poll(long nowMs) {
    while (released.isEmpty() && next != null && next.submitMs() <= nowMs) {
      if (next.submitMs() < nowMs) {
        throw new InputException(
            next.location(),
            "'" + next.id() + "' is out of order",
            "sort the applications by submit_ms");
      }
      Submission submission = take(next);
      if (submission.predecessors.length == 0 || !hold(submission)) {
        return submission;
      }
    }
    Submission submission = released.poll();
    if (submission != null) {
      submission.heldMs = nowMs - submission.spec.submitMs();
      submission.heldBy = submission.heldMs > 0 || submission.isDoomed ? submission.heldBy : "";
    }
    return submission;
  }

  /** Notes the end of an application that was handed out, which may make others due. */
  void ended(Submission submission, boolean hasFinished) {
    ended.set(submission.position);
    if (hasFinished) {
      finished.set(submission.position);
    }
    List<Follower> followers = followersByPosition.remove(submission.position);
    for (Follower follower : followers == null ? List.<Follower>of() : followers) {
      Submission waiting = follower.submission;
      if (!waiting.isDoomed && (--waiting.unfinished == 0 || !hasFinished)) {
        waiting.isDoomed = !hasFinished;
        waiting.heldBy = waiting.spec.after().get(follower.index);
        held.remove(waiting);
        released.add(waiting);
      }
    }
  }

  /** When the run is over: returns an application that still waits for another, if any does. */
  @Nullable Submission pollHeld(long nowMs) {
    Submission submission = held.pollFirst();
    if (submission != null) {
      int index = 0;
      while (ended.get(submission.predecessors[index])) {
        index++;
      }
      submission.heldBy = submission.spec.after().get(index);
      submission.heldMs = nowMs - submission.spec.submitMs();
    }
    return submission;
  }

  /** When the run is over: returns an application whose time has not come, if there is one. */
  @Nullable Submission pollUnread() {
    return next == null ? null : take(next);
  }

  private Submission take(AppSpec spec) {
    var submission = new Submission(spec, read++);
    if (!spec.after().isEmpty()) {
      if (dependencies == null) {
        dependencies = Dependencies.of(workload);
      }
      submission.predecessors = dependencies.predecessors(submission.position);
    }
    next = apps.next();
    return submission;
  }

  /** Returns whether the application has to wait for another. */
  private boolean hold(Submission submission) {
    int[] predecessors = submission.predecessors;
    for (int index = 0; index < predecessors.length; index++) {
      if (ended.get(predecessors[index]) && !finished.get(predecessors[index])) {
        submission.isDoomed = true;
        submission.heldBy = submission.spec.after().get(index);
        return false;
      }
    }
    for (int index = 0; index < predecessors.length; index++) {
      if (!ended.get(predecessors[index])) {
        submission.unfinished++;
        followersByPosition
            .computeIfAbsent(predecessors[index], unused -> new ArrayList<>(1))
            .add(new Follower(submission, index));
      }
    }
    return submission.unfinished > 0 && held.add(submission);
  }

  @Override
  public void close() {
    apps.close();
  }
}
