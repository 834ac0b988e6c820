package headroom.cli;

import headroom.engine.api.Plugins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag that loads plug-ins. */
final class PluginOptions {
  @Option(
      names = "--plugins",
      paramLabel = "JAR",
      description =
          "Load calculators, limit rules, orderings, schedulers and trace readers from a jar.")
  private List<Path> jars = new ArrayList<>();

  Plugins plugins() {
    return Plugins.from(jars);
  }
}
