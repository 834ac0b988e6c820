package headroom.engine.results;

import headroom.engine.resources.ResourceTypes;
import headroom.engine.spec.NodeGroup;
import java.util.List;

/**
 * What is known before the first event.
 *
 * @param consideredTypes the names of the resources that the scheduler looks at
 * @param hasChangingNodes see {@link Scenario#hasChangingNodes}
 */
public record RunStart(
    String scheduler,
    ResourceTypes types,
    List<String> consideredTypes,
    long sampleMs,
    List<NodeGroup> nodes,
    boolean hasChangingNodes) {}
