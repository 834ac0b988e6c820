package headroom.planner.search;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** One setting, or several that must change together, with a dimension for each. */
interface Tunable {
  /**
   * One direction in which settings can move. A step up favours the queue.
   *
   * @param queue empty for a setting of the whole cluster
   */
  record Dimension(String key, SettingKind kind, String queue) {}

  List<Dimension> dimensions();

  /** Moves its settings in a change by some steps along each dimension. */
  void move(Map<String, String> change, ToDoubleFunction<Dimension> steps);

  /** Takes the selected settings out of a change, and keeps the rest valid. */
  void restore(Map<String, String> change, Predicate<Dimension> selected);

  /** Returns ways to make its values in a change rounder, or nearer to those in force. */
  List<Consumer<Map<String, String>>> refinements(Map<String, String> change);
}
