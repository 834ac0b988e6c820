package headroom.traces.config.edit;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A scheduler's file before and after a change.
 *
 * @param name as the scenario has it, or the usual one for a file that is made anew
 * @param note what the user must know about a file that is not a copy of theirs; else empty
 */
public record ChangedFile(String name, String before, String after, String note) {
  private static final int CONTEXT_LINES = 3;

  /** Returns the unified diff, which {@code patch -p0} applies in the scenario's folder. */
  public String diff() {
    List<String> old = lines(before);
    var patch = DiffUtils.diff(old, lines(after));
    return UnifiedDiffUtils.generateUnifiedDiff(name, name, old, patch, CONTEXT_LINES).stream()
        .map(line -> line + "\n")
        .collect(Collectors.joining());
  }

  /** A carriage return stays part of its line, and a last line without an end says so. */
  private static List<String> lines(String text) {
    List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
    String last = lines.remove(lines.size() - 1);
    if (!last.isEmpty()) {
      lines.add(last + "\n\\ No newline at end of file");
    }
    return lines;
  }
}
