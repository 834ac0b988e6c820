package headroom.traces.generate;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Spelling;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.SparkStage;
import headroom.engine.spec.StageSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import headroom.traces.io.YamlMapping;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.math3.random.RandomGenerator;

/** One stage of a tenant's applications. Each task gets a random time, but all one size. */
final class StageTemplate {
  private static final List<String> KEYS =
      List.of(
          "name",
          "after",
          "tasks",
          "duration",
          "memory",
          "vcores",
          "resources",
          "label",
          "delay",
          "job",
          "pool",
          "warm_up",
          "caches",
          "cpu",
          "threads");

  final String name;
  private final List<Integer> after;
  private final RandomQuantity tasks;
  private final RandomQuantity durationMs;
  private final boolean sameDurations;
  private final RandomQuantity delayMs;
  private final RequestTemplate request;
  private final SparkStage spark;
  private final CpuUse cpu;

  /** Reads a stage that follows those of the given names. */
  StageTemplate(SettingTree tree, List<String> earlier, int mostTasks, RandomGenerator random) {
    YamlMapping mapping = new YamlMapping(tree, "a stage", KEYS);
    name = mapping.find("name").map(Setting::value).orElse("stage-" + (earlier.size() + 1));
    if (earlier.contains(name)) {
      String problem = "two stages are named '" + name + "'";
      throw new InputException(tree.location(), problem, "give each stage a name of its own");
    }
    after =
        tree.child("after").isEmpty() && !earlier.isEmpty()
            ? List.of(earlier.size() - 1)
            : mapping.texts("after").stream().map(other -> position(other, earlier)).toList();
    tasks = RandomQuantity.read(mapping, "tasks", RandomQuantity.Range.upTo(mostTasks), 1, random);
    sameDurations = mapping.require("duration").children().isEmpty();
    durationMs = RandomQuantity.read(mapping, "duration", RandomQuantity.Range.MS, 0, random);
    delayMs = RandomQuantity.read(mapping, "delay", RandomQuantity.Range.MS, 0, random);
    request = new RequestTemplate(mapping, random);
    spark =
        new SparkStage(
            mapping
                .find("job")
                .map(job -> (int) Amounts.whole(job, 0, Integer.MAX_VALUE))
                .orElse(0),
            mapping.find("pool").map(Setting::value).orElse(SparkStage.DEFAULT.pool()),
            null,
            mapping.find("warm_up").map(Amounts::timeMs).orElse(0L),
            mapping.find("caches").map(Setting::asBoolean).orElse(false));
    cpu =
        new CpuUse(
            mapping.find("cpu").map(Amounts::cpuShare).orElse(null),
            mapping
                .find("threads")
                .map(threads -> (int) Amounts.whole(threads, 1, InputLimits.VCORES))
                .orElse(CpuUse.ONE_PER_VCORE));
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

  StageSpec next() {
    int count = (int) Math.max(1, tasks.nextWhole());
    Durations durations =
        sameDurations
            ? Durations.uniform(count, durationMs.nextWhole())
            : Durations.of(LongStream.generate(durationMs::nextWhole).limit(count).toArray());
    return new StageSpec(
            name, after, request.nextSize(), request.label(), durations, delayMs.nextWhole())
        .withSpark(spark)
        .withCpu(cpu);
  }
}
