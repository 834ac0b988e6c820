package headroom.engine.cluster;

import java.util.Locale;

/** How a container ended. */
public enum Outcome {
  FINISHED,
  PREEMPTED,
  /** Its node left. */
  LOST,
  /** Its application's attempt ended, or its own master killed it. */
  KILLED,
  /** No task was waiting for it. */
  UNUSED,
  /** It has not ended. */
  RUNNING;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Returns the word that stands in the tables. */
  public String label() {
    return label;
  }
}
