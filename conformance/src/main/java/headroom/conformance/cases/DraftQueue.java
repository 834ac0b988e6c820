package headroom.conformance.cases;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A queue of a case, with its settings for either scheduler. */
final class DraftQueue {
  final String name;
  final String path;

  /** Of its parent. */
  final int percent;

  /** Of the cluster. */
  final double share;

  final List<DraftQueue> children = new ArrayList<>();

  /** Its Capacity Scheduler properties, without the prefix and the path. */
  final Map<String, Object> properties = new LinkedHashMap<>();

  /** Its elements in fair-scheduler.xml. */
  final Map<String, Object> elements = new LinkedHashMap<>();

  /** Whether it is a parent all of whose children are created by submissions. */
  boolean managed;

  private DraftQueue(String name, String path, int percent, double share) {
    this.name = name;
    this.path = path;
    this.percent = percent;
    this.share = share;
  }

  static DraftQueue root() {
    return new DraftQueue("root", "root", 100, 1);
  }

  void addChildren(List<String> names, int[] percents) {
    set("queues", String.join(",", names));
    for (int i = 0; i < percents.length; i++) {
      var child =
          new DraftQueue(
              names.get(i), path + "." + names.get(i), percents[i], share * percents[i] / 100);
      child.set("capacity", percents[i]);
      children.add(child);
    }
  }

  void set(String key, Object value) {
    properties.put(key, value);
  }

  boolean isLeaf() {
    return children.isEmpty() && !managed;
  }

  /** Returns all queues below it, each before its own children. */
  List<DraftQueue> descendants() {
    List<DraftQueue> all = new ArrayList<>();
    for (DraftQueue child : children) {
      all.add(child);
      all.addAll(child.descendants());
    }
    return all;
  }
}
