package headroom.traces.importers;

import headroom.engine.api.Plugins;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.Fixtures;
import headroom.traces.workload.WorkloadFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The result of an import in a scratch folder, read back from the workload that it wrote. */
record Imported(ImportReport report, List<AppSpec> apps) {
  /** Imports one text. Options are written NAME=VALUE. */
  static Imported text(Path folder, String text, String... options) {
    return files(folder, List.of(Fixtures.write(folder, "trace", text)), options);
  }

  static Imported files(Path folder, List<Path> files, String... options) {
    List<Setting> settings =
        Arrays.stream(options)
            .map(option -> option.split("=", 2))
            .map(sides -> new Setting(sides[0], sides[1], Location.of("--" + sides[0])))
            .toList();
    Path out = folder.resolve("workload.jsonl");
    ImportReport report =
        new Importer(Plugins.builtIn(), ImportOptions.of(settings)).run(files, out);
    return new Imported(report, Fixtures.all(WorkloadFile.sorted(out, new Warnings())));
  }

  /** Returns "ID SUBMIT QUEUE USER" for each application. */
  List<String> submissions() {
    return apps.stream()
        .map(app -> app.id() + " " + app.submitMs() + " " + app.queue() + " " + app.user())
        .toList();
  }

  /** Returns "NAME [AFTER]+DELAY MEMORY/VCORES COUNTxLENGTH" for each stage of an application. */
  List<String> stages(int app) {
    return apps.get(app).stages().stream().map(Imported::describe).toList();
  }

  long total(String name) {
    return report.totals().get(name).longValueExact();
  }

  String text() {
    return String.join("\n", report.lines());
  }

  private static String describe(StageSpec stage) {
    Durations durations = stage.durations();
    long[] lengthsMs = IntStream.range(0, durations.count()).mapToLong(durations::ms).toArray();
    String lengths =
        Arrays.stream(lengthsMs).distinct().count() == 1
            ? lengthsMs.length + "x" + lengthsMs[0]
            : Arrays.toString(lengthsMs);
    return stage.name()
        + " "
        + stage.after()
        + "+"
        + stage.delayMs()
        + " "
        + stage.size().memoryMb()
        + "/"
        + stage.size().milliVcores() / Size.MILLI
        + (stage.size().milliOthers().isEmpty()
            ? ""
            : "/gpu" + stage.size().milliOthers().get(Apps.GPU) / Size.MILLI)
        + " "
        + lengths;
  }
}
