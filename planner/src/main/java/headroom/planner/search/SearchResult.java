package headroom.planner.search;

import java.util.SortedMap;

/**
 * The best that a search found.
 *
 * @param values keys as {@code --set} takes them; none if nothing beat the scenario as it is
 * @param runs how many the search made
 */
public record SearchResult(SortedMap<String, String> values, Score score, int runs) {}
