package headroom.traces.workload;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.StageSpec;
import java.util.Map;

/** Estimates the memory that an application takes, to bound buffers. */
public final class HeapSize {
  private static final int APP_BYTES = 400;
  private static final int STAGE_BYTES = 260;
  private static final int ENTRY_BYTES = 100;

  private HeapSize() {}

  public static long bytes(AppSpec app) {
    long bytes = APP_BYTES + (long) app.id().length() + app.queue().length() + app.user().length();
    for (Map.Entry<String, String> property : app.conf().entrySet()) {
      bytes += ENTRY_BYTES + (long) property.getKey().length() + property.getValue().length();
    }
    for (String id : app.after()) {
      bytes += ENTRY_BYTES + (long) id.length();
    }
    for (StageSpec stage : app.stages()) {
      long listed =
          stage.after().size() + (stage.durations().isUniform() ? 0L : stage.durations().count());
      bytes +=
          STAGE_BYTES
              + stage.name().length()
              + Long.BYTES * listed
              + (long) ENTRY_BYTES * stage.size().milliOthers().size();
    }
    return bytes;
  }
}
