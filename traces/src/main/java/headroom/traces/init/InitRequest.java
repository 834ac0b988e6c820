package headroom.traces.init;

import headroom.engine.input.Setting;
import java.nio.file.Path;
import java.util.List;

/**
 * The files of a real cluster.
 *
 * @param conf configuration folders and files; later ones win
 * @param history traces of any format that can be imported; may be empty
 * @param overwrite whether files in {@code out} with other content may be replaced
 */
public record InitRequest(
    List<Path> conf,
    Path nodes,
    List<Path> history,
    List<Setting> importOptions,
    Path out,
    boolean overwrite) {}
