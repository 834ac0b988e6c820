package headroom.traces.generate;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import headroom.engine.spec.Durations;
import headroom.engine.spec.StageSpec;
import headroom.traces.io.Block;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.math3.random.RandomGenerator;

/**
 * One stage of a tenant's applications. Count and size are drawn for each stage, time for each
 * task.
 */
final class StageTemplate {
  private static final List<String> KEYS =
      List.of(
          "name", "after", "tasks", "duration", "memory", "vcores", "resources", "label", "delay");

  private final String name;
  private final List<Integer> after;
  private final Draw tasks;
  private final Draw durationMs;
  private final boolean sameDurations;
  private final Draw delayMs;
  private final RequestTemplate request;

  /** Reads a stage that follows those of the given names. */
  StageTemplate(SettingTree tree, List<String> earlier, int mostTasks, RandomGenerator random) {
    Block block = new Block(tree, "a stage", KEYS);
    name = block.find("name").map(Setting::value).orElse("stage-" + (earlier.size() + 1));
    if (earlier.contains(name)) {
      throw new InputException(
          tree.location(),
          "two stages are named '" + name + "'",
          "give each stage a name of its own");
    }
    after =
        tree.child("after").isEmpty() && !earlier.isEmpty()
            ? List.of(earlier.size() - 1)
            : block.texts("after").stream().map(other -> position(other, earlier)).toList();
    tasks = Draw.read(block, "tasks", Draw.Unit.upTo(mostTasks), 1, random);
    SettingTree duration = block.tree("duration").orElseThrow(() -> block.missing("duration"));
    durationMs = Draw.read(duration, Draw.Unit.MS, random);
    sameDurations = duration.children().isEmpty();
    delayMs = Draw.read(block, "delay", Draw.Unit.MS, 0, random);
    request = new RequestTemplate(block, random);
  }

  private static int position(Setting stage, List<String> earlier) {
    if (!earlier.contains(stage.value())) {
      throw stage.invalid(
          "is not an earlier stage",
          earlier.isEmpty()
              ? "list each stage after those that it waits for"
              : Spelling.suggest(stage.value(), earlier));
    }
    return earlier.indexOf(stage.value());
  }

  String name() {
    return name;
  }

  StageSpec draw() {
    int count = (int) Math.max(1, tasks.nextWhole());
    Durations durations =
        sameDurations
            ? Durations.uniform(count, durationMs.nextWhole())
            : Durations.of(LongStream.generate(durationMs::nextWhole).limit(count).toArray());
    return new StageSpec(
        name, after, request.drawSize(), request.label(), durations, delayMs.nextWhole());
  }
}
