package headroom.traces.init;

import headroom.engine.spec.NodeGroup;
import headroom.traces.importers.ImportReport;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Initializer} wrote.
 *
 * @param files their names
 * @param history null if none was given
 */
public record InitResult(
    Path scenario,
    String scheduler,
    List<NodeGroup> nodes,
    List<String> files,
    @Nullable ImportReport history) {}
