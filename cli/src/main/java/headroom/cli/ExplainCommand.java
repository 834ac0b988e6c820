package headroom.cli;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.explain.Explanation;
import headroom.reports.explain.ExplanationFormats;
import headroom.reports.tables.RunFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code headroom explain}. */
@Command(
    name = "explain",
    description = "Say why work waited, from the results of a run.",
    footer = {
      "  headroom explain out",
      "  headroom explain out --queue root.etl",
      "  headroom explain out --app etl-17 --json"
    })
final class ExplainCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "The results of a run.")
  private Path results = Path.of("");

  @Option(names = "--app", paramLabel = "ID", description = "Explain one application.")
  private @Nullable String app;

  @Option(
      names = "--queue",
      paramLabel = "QUEUE",
      description = "Explain one queue, with those below it.")
  private @Nullable String queue;

  @Mixin private final Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    if (app != null && queue != null) {
      throw new InputException(
          Location.of("--app"), "--app and --queue are both given", "give one of them");
    }
    RunFolder run = RunFolder.open(results);
    Explanation explanation = explain(run);
    List<String> standIns = BeyondHistory.standIns(run.summary());
    standIns.forEach(terminal::noteBesideJson);
    terminal.result(
        () ->
            Stream.concat(standIns.stream(), ExplanationFormats.lines(explanation).stream())
                .toList(),
        () -> ExplanationFormats.json(explanation));
    return ExitStatus.DONE;
  }

  private Explanation explain(RunFolder run) {
    if (app != null) {
      return Explanation.ofApp(run, app);
    }
    return queue == null ? Explanation.ofRun(run) : Explanation.ofQueue(run, queue);
  }
}
