package headroom.models.mesos.explain;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Units;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.waits.LimitBuilder;
import headroom.models.apps.AppOverrides;
import headroom.models.apps.spark.DynamicAllocation;
import headroom.models.apps.spark.SparkApp;
import headroom.models.apps.spark.SparkSettings;
import headroom.models.mesos.allocator.OfferOutcome;
import headroom.models.mesos.config.FrameworkOptions;
import headroom.models.mesos.config.ResourceNames;
import headroom.models.mesos.config.SparkOptions;
import headroom.models.mesos.framework.CoarseGrainedSpark;
import headroom.models.mesos.framework.FineGrainedSpark;
import headroom.models.mesos.framework.Framework;
import headroom.models.mesos.framework.SparkFramework;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Which of a framework's own properties make it or others wait, and which values would help. */
final class FrameworkAdvice {
  private FrameworkAdvice() {}

  /** Returns the property that makes it decline even an offer that has room, if one does. */
  static @Nullable ConfKey ownCap(Framework framework) {
    if (!(framework instanceof CoarseGrainedSpark coarse)) {
      return null;
    }
    if (coarse.coresBelowCap() == 0) {
      return ConfKey.CORES_MAX;
    }
    if (!coarse.atTarget()) {
      return null;
    }
    return coarse.model().targetExecutors() >= dynamic(coarse).maxExecutors()
        ? ConfKey.MAX_EXECUTORS
        : ConfKey.BACKLOG_TIMEOUT;
  }

  /** Returns the property behind a filter of its own that covers room which it needs. */
  static ConfKey filterKey(Framework framework) {
    if (framework instanceof CoarseGrainedSpark coarse) {
      return dynamic(coarse).enabled() ? ConfKey.INITIAL_EXECUTORS : ConfKey.EXECUTOR_CORES;
    }
    return framework instanceof FineGrainedSpark ? ConfKey.COARSE : ConfKey.REFUSE_SECONDS;
  }

  /** Returns the property, if any, that sets how long it refuses an offer that it declines. */
  static @Nullable ConfKey refusalKey(Framework framework, OfferOutcome outcome) {
    return switch (outcome) {
      case LAUNCHED -> null;
      case MAX_CORES -> ConfKey.REJECT_MAX_CORES;
      case CONSTRAINT ->
          framework instanceof SparkFramework
              ? ConfKey.REJECT_UNMET_CONSTRAINTS
              : ConfKey.REFUSE_SECONDS;
      default -> framework instanceof SparkFramework ? null : ConfKey.REFUSE_SECONDS;
    };
  }

  /** Returns the properties that set how much of a resource its executors take. */
  static List<ConfKey> executorSizeKeys(SparkOptions spark, int type) {
    return switch (type) {
      case Resources.MEMORY -> List.of(ConfKey.EXECUTOR_MEMORY, ConfKey.MESOS_MEMORY_OVERHEAD);
      case Resources.VCORES ->
          List.of(
              spark.coarse() ? ConfKey.EXECUTOR_CORES : ConfKey.FINE_EXECUTOR_CORES,
              ConfKey.TASK_CPUS);
      default -> List.of(ConfKey.CONSTRAINTS);
    };
  }

  /** Returns how much of a resource its executors hold that no task uses. */
  static long heldIdle(Framework framework, int type) {
    if (framework instanceof CoarseGrainedSpark coarse) {
      return coarse.model().idleExecutors().stream().mapToLong(idle -> idle.size().get(type)).sum();
    }
    return framework instanceof FineGrainedSpark fine && type == Resources.VCORES
        ? fine.agentsWithExecutor().size() * fine.spark().fineExecutorMilliCpus()
        : 0;
  }

  /** Says what would make executors hold less that is idle. */
  static void addLessIdle(LimitBuilder builder, SparkFramework framework, ResourceTypes types) {
    DynamicAllocation dynamic = dynamic(framework);
    if (!framework.spark().coarse()) {
      long milliCpus = framework.spark().fineExecutorMilliCpus();
      builder.say(
          "A fine-grained executor keeps its cores (%s) until its application ends."
              .formatted(ResourceNames.spell(types, Resources.VCORES, milliCpus)));
      suggest(
          builder,
          framework,
          ConfKey.FINE_EXECUTOR_CORES,
          List.of(ResourceNames.spell(types, Resources.VCORES, milliCpus / 2), "0"));
    } else if (dynamic.enabled()) {
      builder.say("An idle executor is kept for " + Units.formatMs(dynamic.idleMs()) + ".");
      suggest(builder, framework, ConfKey.IDLE_TIMEOUT, List.of(dynamic.idleMs() / 4 + "ms"));
    } else {
      builder.say("Without dynamic allocation, executors are kept until their application ends.");
      suggest(builder, framework, ConfKey.DYNAMIC, List.of("true"));
    }
  }

  /** Explains its {@link #ownCap}, or else why it has refused room that it now needs. */
  static void addOwnRefusal(LimitBuilder builder, Framework framework) {
    if (framework instanceof CoarseGrainedSpark coarse) {
      addExecutorLimit(builder, coarse);
    } else if (framework instanceof FineGrainedSpark) {
      builder.say("In fine-grained mode Spark refuses an offer for up to 5 s.");
      suggest(builder, framework, ConfKey.COARSE, List.of());
    } else {
      FrameworkOptions options = framework.options();
      builder.say(
          "It launches at most %s tasks on an offer (headroom.tasks.perOffer), and refuses the rest for %s."
              .formatted(options.tasksPerOffer(), Units.formatMs(options.refuseMs())));
      suggest(builder, framework, ConfKey.REFUSE_SECONDS, List.of("1", "0"));
    }
  }

  /** Suggests that a framework stay away for longer from an agent that it has declined. */
  static void addLongerRefusal(
      LimitBuilder builder, Framework framework, ConfKey key, long refuseMs) {
    builder.say("The filter that the decline left lasts " + Units.formatMs(refuseMs) + ".");
    List<String> longer =
        LongStream.of(30, 120, 600, 3600)
            .filter(seconds -> seconds * 1000 >= 2 * refuseMs)
            .limit(3)
            .mapToObj(seconds -> seconds + (key == ConfKey.REFUSE_SECONDS ? "" : "s"))
            .toList();
    suggest(builder, framework, key, longer);
  }

  private static void addExecutorLimit(LimitBuilder builder, CoarseGrainedSpark coarse) {
    SparkApp app = coarse.model();
    ConfKey key = Objects.requireNonNullElse(ownCap(coarse), filterKey(coarse));
    long needed = app.neededExecutors();
    if (key == ConfKey.CORES_MAX) {
      SparkSettings executors = coarse.spark().executors();
      long cores =
          Math.max(needed * executors.cores(), app.unfinishedTasks() * executors.taskCores());
      builder.say(
          "Its executors hold %s cores, all that spark.cores.max allows, and its tasks could use %s."
              .formatted(coarse.spark().coreCap(), cores));
      suggest(builder, coarse, key, upTo(cores, coarse.spark().coreCap()));
    } else if (key == ConfKey.EXECUTOR_CORES) {
      builder.say("Spark refuses what an executor leaves of an offer for 5 s.");
      suggest(builder, coarse, key, List.of());
    } else {
      builder.say(
          "Dynamic allocation wants %s executors and has %s; its tasks could use %s."
              .formatted(app.targetExecutors(), app.executors(), needed));
      if (key == ConfKey.MAX_EXECUTORS) {
        suggest(builder, coarse, key, upTo(needed, app.targetExecutors()));
      } else if (key == ConfKey.BACKLOG_TIMEOUT) {
        builder.say("The target rises only after each backlog timeout.");
        suggest(builder, coarse, key, List.of("100ms"));
      } else {
        builder.say("A higher target does not revive the offers that it declined before.");
        suggest(builder, coarse, key, List.of(Long.toString(needed)));
      }
    }
  }

  /** Cites a property, and suggests values for it, the smallest change first. */
  private static void suggest(
      LimitBuilder builder, Framework framework, ConfKey key, List<String> values) {
    AppConf conf = framework.options().conf();
    builder.cite(conf.source(key));
    // An application's own value wins over the scenario's default, but not over one for its queue.
    String name =
        (conf.isOwn(key) ? "queue." + framework.app().spec().queue() + "." : "mesos.conf.")
            + key.property();
    if (!conf.isOwn(key) || AppOverrides.property(name).isPresent()) {
      values.stream().distinct().forEach(value -> builder.suggest(name, value));
    }
  }

  /** Returns twice the present value if that is not yet enough, and then enough. */
  private static List<String> upTo(long enough, long present) {
    return LongStream.of(Math.min(2 * present, enough), enough)
        .filter(value -> value > present)
        .mapToObj(Long::toString)
        .toList();
  }

  private static DynamicAllocation dynamic(SparkFramework framework) {
    return framework.spark().executors().dynamic();
  }
}
