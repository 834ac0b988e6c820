package headroom.cli;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.planner.run.RunSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags of every command that takes a scenario. */
final class ScenarioOptions {
  private static final String SET = "--set";

  @Option(
      names = SET,
      paramLabel = "KEY=VALUE",
      description =
          "Override a Hadoop property, or a key of the scenario such as calculator or"
              + " nodes.GROUP.count.")
  private List<String> overrides = new ArrayList<>();

  @Mixin private final PluginOptions plugins = new PluginOptions();

  @Spec private @Nullable CommandSpec command;

  RunSpec load(Path scenario) {
    RunSpec spec =
        RunSpec.load(scenario)
            .withPlugins(plugins.plugins())
            .withCommand(
                RepeatedCommand.of(Objects.requireNonNull(command).commandLine().getParseResult()));
    for (String override : overrides) {
      int equals = override.indexOf('=');
      if (equals < 1) {
        throw new InputException(
            Location.of(SET), "'" + override + "' names no key and value", "write KEY=VALUE");
      }
      spec =
          spec.with(
              Map.of(override.substring(0, equals).strip(), override.substring(equals + 1)), SET);
    }
    return spec;
  }
}
