package headroom.planner.advise;

import headroom.reports.format.Json;
import org.jspecify.annotations.Nullable;

/**
 * The answer if tasks whose use of the CPU is not known use half of what was assumed.
 *
 * @param first the change that is ranked first, measured so
 * @param better another change that is clearly better then, if there is one
 */
public record HalfCpuUse(TriedChange first, @Nullable TriedChange better) {
  public Object toJson() {
    return Json.object(
        "gain", first.gain(),
        "before", first.before(),
        "after", first.after(),
        "better", better == null ? null : better.change().values());
  }
}
