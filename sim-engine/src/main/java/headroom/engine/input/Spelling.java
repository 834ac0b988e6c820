package headroom.engine.input;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the word that a user probably meant. */
public final class Spelling {
  private static final int MOST_LISTED = 20;

  private Spelling() {}

  /** Returns the known word within a few edits, if any. Letter case does not count. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    String lower = word.toLowerCase(Locale.ROOT);
    int fewestEdits = Math.min(4, 2 + word.length() / 8) + 1;
    String best = null;
    for (String candidate : known) {
      int edits =
          new LevenshteinDistance(fewestEdits).apply(lower, candidate.toLowerCase(Locale.ROOT));
      if (edits >= 0 && edits < fewestEdits) {
        fewestEdits = edits;
        best = candidate;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Returns whether a word is another but for letter case and one edit. */
  public static boolean isSlipOf(String word, String known) {
    return new LevenshteinDistance(1).apply(word.toLowerCase(Locale.ROOT), known) >= 0;
  }

  /** Returns a remedy that names the nearest word, or else the choices. */
  public static String suggest(String word, Collection<String> known) {
    return nearest(word, known)
        .map(near -> "did you mean '" + near + "'?")
        .orElseGet(
            () ->
                "use one of: "
                    + known.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                    + (known.size() > MOST_LISTED ? ", ..." : ""));
  }
}
