package headroom.planner.run;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.models.release.HadoopRelease;
import headroom.reports.explain.Observations;
import headroom.reports.format.Moments;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import headroom.traces.config.SchedulingProperties;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an answer rests on, for a reader who has only its report. */
public final class Premises {
  private static final int MOST_GROUPS = 8;
  private static final String WORKLOAD = "Workload";

  /**
   * Overrides that say what the history is, or what the real cluster had. A backtest keeps them.
   */
  private static final Pattern DESCRIBES_THE_PAST =
      Pattern.compile("workload|hadoop|nodes\\..+\\.(cores|price)");

  private final RunSpec spec;
  private final Scenario scenario;
  private final Summary run;

  private final boolean isRunOfSpec;

  private Premises(RunSpec spec, Summary run, boolean isRunOfSpec) {
    this.isRunOfSpec = isRunOfSpec;
    this.spec = spec;
    this.run = run;
    scenario = spec.scenario();
  }

  /**
   * Returns them by heading.
   *
   * @param runs all that the answer rests on; the first is that of {@code spec}
   * @param targets a line for each, with its verdict
   */
  public static Map<String, String> of(RunSpec spec, List<Summary> runs, List<String> targets) {
    return new Premises(spec, runs.get(0), true).byHeading(runs, targets);
  }

  /**
   * Does the same for runs of other sizes than the spec's. The first had the load that is named.
   */
  public static Map<String, String> ofOtherSizes(
      RunSpec spec, List<Summary> runs, String load, List<String> targets) {
    Map<String, String> byHeading = new Premises(spec, runs.get(0), false).byHeading(runs, targets);
    byHeading.computeIfPresent(WORKLOAD, (heading, text) -> Words.heading(load) + ": " + text);
    return byHeading;
  }

  private Map<String, String> byHeading(List<Summary> runs, List<String> targets) {
    Map<String, String> byHeading = new LinkedHashMap<>();
    byHeading.put(WORKLOAD, workload());
    byHeading.put("Nodes", nodes());
    byHeading.put("Scheduler", scheduler());
    byHeading.put("Overrides", overrides());
    byHeading.put("Targets", String.join("\n", targets));
    byHeading.put("Assumptions", assumptions(runs));
    byHeading.put("Backtest", backtest());
    byHeading.put(
        "To repeat it",
        spec.command().isEmpty() ? "" : spec.command() + "\n(in the scenario's folder)");
    byHeading.values().removeIf(String::isEmpty);
    return byHeading;
  }

  /** Returns "Met: all applications start within 5 min (3 min)". */
  public static String verdict(TargetResult result) {
    return (result.isMet() ? "Met: " : "MISSED: ")
        + result.target().inWords()
        + " ("
        + result.measured()
        + ")";
  }

  private String workload() {
    Path file = spec.resolve(new Warnings()).workload();
    return Words.count(run.cluster().applications(), "application")
        + (file == null ? "" : " of " + file.getFileName())
        + run.origin()
            .map(
                start ->
                    ", from "
                        + Moments.inFull(start)
                        + " to "
                        + Moments.inFull(start.plus(Duration.ofMillis(run.endMs()))))
            .orElse(", over " + Words.duration((double) run.endMs()));
  }

  private String nodes() {
    return Words.listing(scenario.nodes().stream().map(this::inWords).toList(), MOST_GROUPS);
  }

  private String inWords(NodeGroup group) {
    List<String> traits = new ArrayList<>();
    traits.add(Words.memory((double) group.size().memoryMb()));
    traits.add(Words.number((double) group.size().milliVcores() / Size.MILLI) + " vcores");
    if (group.givenMilliCores() != null) {
      traits.add(Words.number((double) group.milliCores() / Size.MILLI) + " cores");
    }
    if (group.spot() != null) {
      traits.add("spot");
    }
    if (group.price() != null) {
      traits.add(Words.money(group.price()) + " an hour");
    }
    String count =
        scenario.scalingOf(group.name()).isPresent()
            ? "up to " + Words.number(scenario.mostNodes(group))
            : Words.number(group.count());
    return "%s × %s (%s)".formatted(count, group.name(), String.join(", ", traits));
  }

  private String scheduler() {
    if (run.scheduler().equals("mesos")) {
      return "Mesos";
    }
    return run.scheduler()
        + ", as in Hadoop "
        + scenario
            .options()
            .find(HadoopRelease.KEY)
            .map(Setting::value)
            .orElse(HadoopRelease.DEFAULT + " (the scenario names no release)");
  }

  /**
   * Returns those of the command line, and the properties that the scenario sets over its files.
   */
  private String overrides() {
    Stream<Setting> inScenario =
        scenario.properties().all().stream()
            .filter(setting -> setting.location().file().matches("(?s).*\\.ya?ml"));
    String all =
        Stream.concat(
                inScenario,
                spec.overrides().stream()
                    .filter(setting -> !setting.location().file().equals("--vary")))
            .map(setting -> SchedulingProperties.shown(setting.name() + "=" + setting.value()))
            .distinct()
            .collect(Collectors.joining("\n"));
    return all.isEmpty() ? "none" : all;
  }

  private static String assumptions(List<Summary> runs) {
    Set<String> sentences = new LinkedHashSet<>();
    if (runs.stream().anyMatch(Summary::restsOnAssumedCpu)) {
      sentences.add("The CPU use of some tasks is assumed, and slows them.");
    }
    runs.stream()
        .flatMap(each -> Observations.estimatedShapes(each).stream())
        .findFirst()
        .ifPresent(sentences::add);
    List<Warning> warnings =
        runs.stream().flatMap(each -> each.warnings().stream()).distinct().toList();
    if (warnings.stream().anyMatch(Warning::isStandIn)) {
      sentences.add("EMR's managed scaling is a stand-in, not Amazon's algorithm.");
    }
    long assumed = warnings.stream().filter(Warning::isAssumption).count();
    if (assumed > 0) {
      sentences.add(
          "Caveats has " + Words.count(assumed, "assumption") + " about nodes that come and go.");
    }
    if (warnings.size() > assumed) {
      sentences.add(
          "Caveats has " + Words.count(warnings.size() - assumed, "warning") + " about the input.");
    }
    sentences.add("Disks and the network are never the bottleneck.");
    return String.join(" ", sentences);
  }

  /** A run with overrides is no replay of the past, so that is run too. */
  private String backtest() {
    if (run.cluster().value(GroupFigures.RECORDED_APPS) == 0) {
      return "None: the workload has no recorded times to check against.";
    }
    RunSpec past = spec.keeping(setting -> DESCRIBES_THE_PAST.matcher(setting.name()).matches());
    boolean isAsGiven = past.overrides().equals(spec.overrides());
    GroupStatistics replay;
    try {
      replay = (isAsGiven && isRunOfSpec ? run : Runner.summary(past)).cluster();
    } catch (InputException needsItsOverrides) {
      return "None: the scenario does not run without its overrides.";
    }
    double error = replay.value(GroupFigures.RUNTIME_OVER_RECORDED) - 1;
    long compared = (long) replay.value(GroupFigures.RECORDED_APPS);
    return compared == 0
        ? "None: without the overrides, no recorded application finishes."
        : "In the scenario %s, the mean runtime of %s is %s %s than was recorded."
            .formatted(
                isAsGiven ? "as it is" : "without its overrides",
                Words.count(compared, "application"),
                Words.percent(Math.abs(error)),
                error < 0 ? "shorter" : "longer");
  }
}
