package headroom.models.yarn;

import headroom.engine.cluster.Request;
import headroom.models.apps.AppHeadroom;
import headroom.models.apps.ContainerKind;

/**
 * A scheduler's record of one admitted application. Its {@link ApplicationMaster} makes all the
 * calls.
 */
public interface YarnApp {
  /** Returns the full name of the queue in which it was placed. */
  String queue();

  /** Adds an attempt, and returns its master's request, which is asked for next. */
  Request startAttempt();

  /** Checks and rounds a request, as the ResourceManager does on each ask. */
  Request validate(ContainerKind kind) throws Refusal;

  /**
   * Sets the number of pending containers of a kind, 0 included. The cluster already has the count.
   */
  void ask(Request request, int count);

  /**
   * Ends an allocate call, after its asks: that of a new attempt, that which fetches the master's
   * container, or a master's heartbeat. Heartbeats without news are skipped unless the scheduler
   * calls {@link ApplicationMaster#requireHeartbeat}.
   */
  default void allocateCalled() {}

  /** Returns the headroom in the answer to the call that {@link #allocateCalled} has just ended. */
  AppHeadroom headroom();

  /** Removes the attempt: releases its containers as killed, and drops reservations and asks. */
  void endAttempt();

  /** Removes the application, after its last attempt. */
  void end();
}
