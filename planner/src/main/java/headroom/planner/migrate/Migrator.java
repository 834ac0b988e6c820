package headroom.planner.migrate;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.models.capacity.config.CapacitySettings;
import headroom.models.fair.config.FairSettings;
import headroom.models.release.ReleaseSetting;
import headroom.planner.advise.UnseenLoad;
import headroom.planner.output.Staging;
import headroom.planner.run.RunSpec;
import headroom.planner.search.Score;
import headroom.planner.search.SearchResult;
import headroom.planner.search.SettingsSearch;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.RunResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Translates a scenario, tunes the translation, and checks the outcome. */
public final class Migrator {
  private static final Location SEARCH = Location.of("headroom migrate's search");

  private static final double[] MAXIMA_FACTORS = {1.1, 1.25, 2};

  /** A translation, with its files and their run. */
  private record Attempt(
      Translation translation, RunSpec spec, RunResult run, List<MovedApp> moved) {}

  private final MigrationRequest request;
  private final Sweep sweep;
  private final RunSpec fairSpec;
  private final RunResult fair;
  private final MigratedScenario files;

  private Migrator(MigrationRequest request, Sweep sweep) {
    this.request = request;
    this.sweep = sweep;
    fairSpec = sweep.shared(request.spec());
    fair = run(fairSpec);
    if (fair.apps().stream().noneMatch(AppOutcome::isFinished)) {
      throw new InputException(
          Location.of("workload"),
          "no application finishes under the Fair Scheduler, so there is nothing to compare with",
          "'headroom run' and 'headroom explain' say why");
    }
    files = new MigratedScenario(fairSpec, request.release());
  }

  /** Migrates, and writes the new scenario among the results that are being staged. */
  public static Migration migrate(MigrationRequest request, Sweep sweep, Staging staging) {
    return new Migrator(request, sweep).migrate(staging);
  }

  private Migration migrate(Staging staging) {
    Attempt translated = translate(staging);
    SearchResult found = search(translated);
    Map<String, Setting> properties = new LinkedHashMap<>(translated.translation.properties);
    found.values().forEach((name, value) -> properties.put(name, new Setting(name, value, SEARCH)));
    // What is reported is the run of the very files that the user gets.
    RunSpec spec = files.write(properties.values(), staging.folder());
    files.copyWorkload(staging.folder());
    RunResult migrated = run(spec);
    Settings before = translated.spec.scenario().properties();
    List<List<QueueChange>> unseen = onUnseenLoad(List.of(translated.spec, spec));
    Warnings warnings = new Warnings();
    fair.summary().warnings().forEach(warnings::add);
    migrated.summary().warnings().forEach(warnings::add);
    return new Migration(
        fair.summary(),
        migrated.summary(),
        QueueChange.of(fair, translated.run),
        QueueChange.of(fair, migrated),
        unseen.get(0),
        unseen.get(1),
        found.values().entrySet().stream()
            .map(
                set ->
                    new Migration.Tuned(
                        set.getKey(),
                        before.find(set.getKey()).map(Setting::value).orElse(null),
                        set.getValue()))
            .toList(),
        found.runs(),
        MovedApp.of(fair, migrated),
        translated.translation.differences,
        request.statesRelease() ? List.of() : translated.translation.needs(),
        request.keepsLimits(),
        warnings.list());
  }

  /** Without a stated release, the forms of 3.4 are used only if the others misplace work. */
  private Attempt translate(Staging staging) {
    var cluster = new FairCluster(fairSpec.scenario(), fair);
    boolean stated = request.statesRelease();
    boolean flexible = stated && request.targetRelease().has(ReleaseSetting.JSON_MAPPING_RULES);
    Attempt first = attempt(cluster, flexible, staging.scratch("first"));
    if (!stated) {
      first.translation.note(Untranslatable.FULL_PATHS);
    }
    if (stated || first.moved.isEmpty()) {
      return first;
    }
    Attempt second = attempt(cluster, true, staging.scratch("second"));
    return second.moved.size() < first.moved.size() ? second : first;
  }

  private Attempt attempt(FairCluster cluster, boolean flexible, Path folder) {
    Translation translation = Translation.of(cluster, request.targetRelease(), flexible);
    RunSpec spec = files.write(translation.properties.values(), folder);
    RunResult run = run(spec);
    return new Attempt(translation, spec, run, MovedApp.of(fair, run));
  }

  /** Limits are changed only if half of the runs find nothing tolerable without that. */
  private SearchResult search(Attempt translated) {
    int runs = request.runs().orElse(2 * SettingsSearch.defaultRuns(fair.summary()));
    var objective = new NoQueueWorse(fair);
    SearchResult first =
        new SettingsSearch(translated.spec, translated.run, objective, sweep, Migration::isLimit)
            .search(starts(translated), (runs + 1) / 2);
    if (first.runs() >= runs
        || QueueChange.of(fair, run(translated.spec.with(first.values(), SEARCH.file()))).stream()
            .allMatch(QueueChange::isTolerated)) {
      return first;
    }
    List<Map<String, String>> starts = new ArrayList<>(List.of(first.values()));
    for (double factor : MAXIMA_FACTORS) {
      starts.add(withMaximaRaised(first.values(), translated.translation, factor));
    }
    SearchResult second =
        new SettingsSearch(
                translated.spec,
                translated.run,
                objective,
                sweep,
                key -> request.keepsLimits() && Migration.isLimit(key))
            .search(starts, runs - first.runs());
    SearchResult best = second.score().beats(first.score(), Score.NOISE) ? second : first;
    return new SearchResult(best.values(), best.score(), first.runs() + second.runs());
  }

  /** Reserved containers count against a maximum now, so the same one leaves less to use. */
  private static Map<String, String> withMaximaRaised(
      Map<String, String> change, Translation translation, double factor) {
    Map<String, String> raised = new TreeMap<>(change);
    translation.properties.forEach(
        (name, maximum) -> {
          if (name.endsWith(".maximum-capacity")) {
            raised.put(
                name, String.valueOf((int) Math.min(100, Math.ceil(factor * maximum.asDouble()))));
          }
        });
    return raised;
  }

  /** Returns the changes that make up for what Fair does and the translation cannot. */
  private static List<Map<String, String>> starts(Attempt translated) {
    FairSettings settings = translated.translation.fair.settings;
    List<Map<String, String>> starts = new ArrayList<>();
    starts.add(
        Map.of(ClusterTranslation.MINIMUM_MB, String.valueOf(settings.increment().memoryMb())));
    if (!settings.assignMultiple()) {
      starts.add(Map.of(CapacitySettings.MULTIPLE, "true", CapacitySettings.OFF_SWITCH, "5"));
    }
    return starts;
  }

  /** Returns each queue's figures under each spec, averaged over resamplings of the workload. */
  private List<List<QueueChange>> onUnseenLoad(List<RunSpec> specs) {
    List<TrialOutcome> before =
        fair.apps().size() < UnseenLoad.FEWEST_APPLICATIONS
            ? List.of()
            : sweep.inMemory(UnseenLoad.resamplings(fairSpec));
    return specs.stream()
        .map(spec -> before.isEmpty() ? List.<QueueChange>of() : onUnseenLoad(before, spec))
        .toList();
  }

  private List<QueueChange> onUnseenLoad(List<TrialOutcome> before, RunSpec spec) {
    List<TrialOutcome> after = sweep.inMemory(UnseenLoad.resamplings(spec));
    return IntStream.range(0, before.size())
        .mapToObj(i -> QueueChange.of(before.get(i).result(), after.get(i).result()))
        .flatMap(List::stream)
        .collect(Collectors.groupingBy(QueueChange::queue, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(QueueChange::mean)
        .toList();
  }

  private RunResult run(RunSpec spec) {
    return sweep.inMemory(List.of(spec)).get(0).result();
  }
}
