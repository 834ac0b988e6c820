package headroom.cli;

import headroom.traces.config.SchedulingProperties;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Words a command for a report. It is to be run in the scenario's folder, and lacks the flags that
 * change no result, so that a report has the same bytes wherever and however it was made.
 */
final class RepeatedCommand {
  private static final Set<String> LEFT_OUT = Set.of("--out", "--engine", "--json", "--verbose");

  private static final Set<String> OVERRIDES = Set.of("--set", "--vary");

  private RepeatedCommand() {}

  static String of(ParseResult parsed) {
    List<String> words = new ArrayList<>(List.of("headroom", parsed.commandSpec().name()));
    List<Path> scenarios = paths(parsed.commandSpec().positionalParameters().get(0).getValue());
    Path folder = home(scenarios.get(0));
    scenarios.forEach(scenario -> words.add(relative(scenario, folder)));
    for (OptionSpec option : parsed.matchedOptionsSet()) {
      String name = option.longestName();
      if (LEFT_OUT.contains(name)) {
        continue;
      }
      if (option.arity().max() == 0) {
        words.add(name);
        continue;
      }
      for (String value : option.originalStringValues()) {
        words.add(name);
        words.add(
            option.auxiliaryTypes()[0] == Path.class
                ? relative(Path.of(value), folder)
                : Terminal.shellWord(
                    OVERRIDES.contains(name) ? SchedulingProperties.shown(value) : value));
      }
    }
    return String.join(" ", words) + " --out out";
  }

  private static List<Path> paths(Object argument) {
    return argument instanceof List<?> several
        ? several.stream().map(Path.class::cast).toList()
        : List.of((Path) argument);
  }

  private static Path home(Path scenario) {
    Path absolute = scenario.toAbsolutePath().normalize();
    return Files.isDirectory(absolute)
        ? absolute
        : Objects.requireNonNullElse(absolute.getParent(), absolute);
  }

  private static String relative(Path file, Path folder) {
    String path = folder.relativize(file.toAbsolutePath().normalize()).toString();
    return Terminal.shellWord(path.isEmpty() ? "." : path);
  }
}
