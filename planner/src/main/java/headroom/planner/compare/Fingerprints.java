package headroom.planner.compare;

import headroom.engine.input.Warnings;
import headroom.planner.run.Release;
import headroom.planner.run.RunSpec;
import headroom.reports.format.Json;
import headroom.traces.scenario.LoadedScenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** Digests all that decides a run's files, so that a finished run can be told from a stale one. */
final class Fingerprints {
  /**
   * Raised when the same input gives other results within one version number, so none is resumed.
   */
  private static final int MODEL_REVISION = 2;

  private final Map<Optional<Path>, Map<String, String>> workloadDigests = new HashMap<>();

  String of(RunSpec spec) {
    LoadedScenario loaded = spec.resolve(new Warnings());
    Map<String, String> workload =
        workloadDigests.computeIfAbsent(
            Optional.ofNullable(loaded.workload()),
            path -> spec.workloads().open(loaded, false).digests().get());
    List<Object> overrides =
        spec.overrides().stream()
            .<Object>map(
                setting -> List.of(setting.name(), setting.value(), setting.location().toString()))
            .toList();
    List<String> plugins = spec.plugins().jars().stream().map(Fingerprints::ofFile).toList();
    return ofText(
        Json.compact(
            List.of(
                Release.version(),
                MODEL_REVISION,
                loaded.digests(),
                workload,
                overrides,
                plugins,
                spec.containers())));
  }

  static String ofText(String text) {
    return DigestUtils.sha256Hex(text.getBytes(StandardCharsets.UTF_8));
  }

  private static String ofFile(Path file) {
    try {
      return DigestUtils.sha256Hex(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
