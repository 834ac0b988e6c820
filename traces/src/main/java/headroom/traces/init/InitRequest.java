package headroom.traces.init;

import headroom.engine.input.Setting;
import headroom.engine.spec.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * The files of a real cluster.
 *
 * @param conf configuration folders and files; later ones win
 * @param history traces of any format that can be imported; may be empty
 * @param overwrite whether files in {@code out} with other content may be replaced
 * @param release gives the scenario's {@code hadoop}, from the versions that the files report and
 *     the cluster's settings
 */
public record InitRequest(
    List<Path> conf,
    Path nodes,
    List<Path> history,
    List<Setting> importOptions,
    Path out,
    boolean overwrite,
    BiFunction<List<Setting>, Scenario, Optional<Setting>> release) {}
