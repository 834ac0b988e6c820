package headroom.conformance.cases;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import headroom.models.release.HadoopRelease;
import headroom.models.release.ReleaseSetting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A case under construction. Features alter it; the workload is added last. */
final class Draft {
  static final int GIB = 1024;
  static final List<String> USERS = List.of("ana", "bo", "cy", "di", "ed", "flo", "gus", "hal");

  final Dice dice;
  final String scheduler;
  private final HadoopRelease release;
  final DraftQueue root = DraftQueue.root();
  final Map<String, Object> site = new LinkedHashMap<>();

  /** The Capacity Scheduler's properties that belong to no queue, without their prefix. */
  final Map<String, Object> capacity = new LinkedHashMap<>();

  final Map<String, Object> resourceTypes = new LinkedHashMap<>();

  /** The elements of fair-scheduler.xml that follow the queues. */
  final List<String> fairTail = new ArrayList<>();

  /** The keys of scenario.yaml that say nothing of files or nodes. */
  final ObjectNode options = object().put("sample", "10s");

  final ArrayNode nodes = JsonNodeFactory.instance.arrayNode();

  /** Files that are no part of Hadoop's configuration, by name. */
  final Map<String, String> otherFiles = new LinkedHashMap<>();

  final List<ObjectNode> apps = new ArrayList<>();

  /** Each is applied to every application. */
  final List<Consumer<ObjectNode>> edits = new ArrayList<>();

  /** Each is given the length of the time in which applications arrive, in milliseconds. */
  final List<IntConsumer> onceTimed = new ArrayList<>();

  List<String> users = USERS.subList(0, 4);
  List<Integer> taskMb = List.of(1024, 1024, 1500, 2048, 2048, 3072, 4096);
  List<Integer> taskVcores = List.of(1);
  int appCount;
  int meanTasks = 45;

  /** The typical task of a stage takes from about an eighth of this up to this. */
  int longestTypicalSeconds = 60;

  /** The work that arrives, over what the cluster can do. */
  double load;

  Draft(String scheduler, HadoopRelease release, Dice dice) {
    this.release = release;
    this.scheduler = scheduler;
    this.dice = dice;
    appCount = dice.between(30, 70);
    load = dice.uniform(1, 1.5);
    site.put("yarn.scheduler.maximum-allocation-mb", 16 * GIB);
    site.put("yarn.scheduler.maximum-allocation-vcores", 8);
  }

  boolean has(ReleaseSetting setting) {
    return release.has(setting);
  }

  /** Returns -1 or, where that would reject every application, a factor that seldom binds. */
  int noUserLimitFactor() {
    return has(ReleaseSetting.NO_USER_LIMIT_FACTOR) ? -1 : 100;
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  ObjectNode addNodes(String name, int count, int memoryGib, int vcores) {
    return nodes
        .addObject()
        .put("name", name)
        .put("count", count)
        .put("memory", memoryGib * GIB)
        .put("vcores", vcores);
  }

  void addQueues(DraftQueue parent, String stem, int count) {
    parent.addChildren(
        IntStream.range(0, count).mapToObj(i -> stem + i).toList(), dice.percentages(count));
  }

  /** Returns all queues but the root. */
  List<DraftQueue> queues() {
    return root.descendants();
  }

  List<DraftQueue> leaves() {
    return queues().stream().filter(DraftQueue::isLeaf).toList();
  }

  /** Returns the queues that have children, the root first. */
  List<DraftQueue> parents() {
    return Stream.concat(Stream.of(root), queues().stream())
        .filter(queue -> !queue.children.isEmpty())
        .toList();
  }

  DraftQueue anyLeaf() {
    return dice.among(leaves());
  }

  DraftQueue anyInnerParent() {
    return dice.among(parents().subList(1, parents().size()));
  }

  String anyUser() {
    return dice.among(users);
  }

  /** Applies an edit to each application with the given probability. */
  void editSome(double probability, Consumer<ObjectNode> edit) {
    edits.add(
        app -> {
          if (dice.chance(probability)) {
            edit.accept(app);
          }
        });
  }

  /** Applies an edit to each of some queues with the given probability. */
  void forSome(List<DraftQueue> queues, double probability, Consumer<DraftQueue> edit) {
    for (DraftQueue queue : queues) {
      if (dice.chance(probability)) {
        edit.accept(queue);
      }
    }
  }

  /** Puts one of some values with the given probability. */
  void maybe(double probability, Map<String, Object> settings, String key, Object... values) {
    if (dice.chance(probability)) {
      settings.put(key, dice.among(List.of(values)));
    }
  }

  ObjectNode anyStage(ObjectNode app) {
    return (ObjectNode) app.get("stages").get(dice.between(0, app.get("stages").size() - 1));
  }

  /** Returns the memory of the unlabelled nodes that stay for the whole run. */
  long memoryMb() {
    return steady("memory");
  }

  long vcores() {
    return steady("vcores");
  }

  private long steady(String resource) {
    return nodes
        .valueStream()
        .filter(group -> !group.has("join") && !group.has("leave") && !group.has("label"))
        .mapToLong(group -> group.get("count").asLong() * group.get(resource).asLong())
        .sum();
  }
}
