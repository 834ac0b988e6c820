package headroom.planner.output;

import headroom.reports.page.Page;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces results by renaming files, all or none. The renames are listed in a journal first, so
 * that they can be undone after a failure, or by the next command if this one is killed.
 */
public final class Replacement {
  private static final Logger LOG = LoggerFactory.getLogger(Replacement.class);
  private static final String JOURNAL = "journal";

  private final Path out;
  private final Path work;

  /** Each source is followed by its target. */
  private final List<Path> removals = new ArrayList<>();

  private final List<Path> additions = new ArrayList<>();
  private final Set<Path> emptied = new TreeSet<>(Comparator.reverseOrder());

  Replacement(Path out, Path work) {
    this.out = out;
    this.work = work;
  }

  /**
   * Plans to move a folder's files into another, in place of the results of that kind. Results of
   * another kind stay, but for the one report and the one set of advised files that a folder can
   * have.
   */
  public Replacement replace(Path complete, Path folder, ResultKind kind) throws IOException {
    Manifest earlier = Manifest.read(folder);
    Manifest fresh =
        complete.startsWith(work) ? Manifest.ofNew(complete, kind) : Manifest.read(complete);
    earlier.refuseToReplace(fresh.names());
    boolean hasAdvised =
        fresh.names().stream().anyMatch(name -> name.startsWith(Manifest.ADVISED + "/"));
    Set<String> kept = new TreeSet<>(earlier.names());
    kept.removeIf(
        name ->
            earlier.kindOf(name) == kind
                || fresh.has(name)
                || (hasAdvised && name.startsWith(Manifest.ADVISED + "/"))
                || (fresh.has(Page.FILE) && name.startsWith(Page.CHARTS + "/")));
    LOG.debug("writing {} into {}", fresh.names(), folder);
    fresh.write(earlier, kept);
    remove(earlier, kept);
    for (String name : summaryLast(fresh.names())) {
      additions.addAll(List.of(complete.resolve(name), folder.resolve(name)));
    }
    additions.addAll(List.of(complete.resolve(Manifest.FILE), folder.resolve(Manifest.FILE)));
    emptied.add(complete);
    return this;
  }

  /** Plans to delete Headroom's files in a folder, and the folder if that leaves it empty. */
  public void remove(Manifest results) {
    remove(results, Set.of());
  }

  /** Makes the planned changes, or none of them. */
  void apply() throws IOException {
    List<Path> paths = Stream.concat(removals.stream(), additions.stream()).toList();
    Path replaced = Files.createDirectories(work.resolve("replaced"));
    Files.write(
        work.resolve(JOURNAL),
        paths.stream().map(path -> out.relativize(path).toString()).toList());
    try {
      for (int i = 0; i < paths.size(); i += 2) {
        move(paths.get(i), paths.get(i + 1));
      }
    } catch (IOException e) {
      undo(out, work);
      throw e;
    }
    Files.delete(work.resolve(JOURNAL));
    Folders.delete(replaced);
    for (Path folder : emptied) {
      Folders.deleteIfEmpty(folder.resolve(Page.CHARTS));
      Folders.deleteIfEmpty(folder.resolve(Manifest.ADVISED));
      if (!folder.equals(out)) {
        Folders.deleteIfEmpty(folder);
      }
    }
  }

  /** Takes back the renames of a replacement that was begun and not ended, if there is one. */
  static void undo(Path out, Path work) throws IOException {
    Path journal = work.resolve(JOURNAL);
    if (Files.exists(journal)) {
      List<Path> paths = Files.readAllLines(journal).stream().map(out::resolve).toList();
      for (int i = paths.size() / 2 * 2 - 2; i >= 0; i -= 2) {
        Path source = paths.get(i);
        Path target = paths.get(i + 1);
        boolean inside = source.normalize().startsWith(out) && target.normalize().startsWith(out);
        if (inside && Files.isRegularFile(target) && !Files.exists(source)) {
          move(target, source);
        }
      }
      Files.delete(journal);
    }
  }

  private void remove(Manifest results, Set<String> kept) {
    List<String> names = new ArrayList<>(summaryLast(results.names()));
    names.removeAll(kept);
    if (Files.exists(results.folder().resolve(Manifest.FILE))) {
      names.add(Manifest.FILE);
    }
    Collections.reverse(names);
    for (String name : names) {
      Path aside = work.resolve("replaced").resolve(String.valueOf(removals.size()));
      removals.addAll(List.of(results.folder().resolve(name), aside));
    }
    if (!names.isEmpty()) {
      emptied.add(results.folder());
    }
  }

  /** A reader opens the summary first, and so never finds the tables of two runs. */
  private static List<String> summaryLast(Set<String> names) {
    return names.stream().sorted(Comparator.comparing(RunFolder.SUMMARY::equals)).toList();
  }

  private static void move(Path source, Path target) throws IOException {
    if (!Files.isDirectory(Objects.requireNonNull(target.getParent()))) {
      Files.createDirectories(target.getParent());
    }
    Files.move(source, target);
  }
}
