package headroom.engine.results;

/**
 * The real cores of a partition's nodes.
 *
 * @param total those that containers may use
 * @param demand those that the running tasks use at the speed that the workload gives them
 * @param busy those that they do use
 */
public record CoreSample(double total, double demand, double busy) {}
