package headroom.planner.output;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.reports.page.Page;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/**
 * The files in a folder that Headroom wrote, each with its size and checksum. A file that is not
 * listed, or that has been changed since, is the user's.
 */
public final class Manifest {
  public static final String FILE = ".headroom-results";

  /** The folder of the scheduler's files with advice in them. */
  public static final String ADVISED = "advised";

  private static final String HEADER =
      "# Headroom replaces only these files, and only if unchanged.";

  /** No name leads out of the folder. */
  private static final Pattern LINE =
      Pattern.compile(
          "(RUN|COMPARE|PLAN|ADVISE|MIGRATE) (\\d+ \\d+) ((?:charts/|advised/)?\\.?\\w[\\w.-]*)");

  private record Entry(ResultKind kind, String checksum) {}

  private final Path folder;
  private final Map<String, Entry> entries = new TreeMap<>();
  private boolean whole = true;

  private Manifest(Path folder) {
    this.folder = folder;
  }

  /** Returns what is Headroom's in a folder, which need not exist. */
  public static Manifest read(Path folder) throws IOException {
    var manifest = new Manifest(folder);
    Path file = folder.resolve(FILE);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      for (String name : namesIn(folder)) {
        Optional<ResultKind> kind = VersionOneResults.kindOf(folder, name);
        if (kind.isPresent()) {
          manifest.entries.put(name, new Entry(kind.get(), checksum(folder.resolve(name))));
        }
      }
      return manifest;
    }
    List<String> lines = Files.readAllLines(file, StandardCharsets.ISO_8859_1);
    if (lines.indexOf(HEADER) != 0) {
      throw inTheWay(file);
    }
    for (String line : lines) {
      Matcher parts = LINE.matcher(line);
      if (parts.matches() && parts.group(2).equals(checksum(folder.resolve(parts.group(3))))) {
        manifest.entries.put(
            parts.group(3), new Entry(ResultKind.valueOf(parts.group(1)), parts.group(2)));
      } else if (parts.matches()) {
        manifest.whole = false;
      }
    }
    return manifest;
  }

  /** Lists all that a command has just written into a folder of its own. */
  static Manifest ofNew(Path folder, ResultKind kind) throws IOException {
    var manifest = new Manifest(folder);
    for (String name : namesIn(folder)) {
      manifest.entries.put(name, new Entry(kind, checksum(folder.resolve(name))));
    }
    return manifest;
  }

  public boolean has(String name) {
    return entries.containsKey(name);
  }

  /** Returns whether none of the listed files has been lost or changed. */
  public boolean isWhole() {
    return whole;
  }

  /** Refuses to go on if something of the user's has one of these names, or that of its folder. */
  public void refuseToReplace(Collection<String> names) {
    for (String name : names) {
      Path file = folder.resolve(name);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !has(name)) {
        throw inTheWay(file);
      }
      for (Path above = file.getParent(); above != null; above = above.getParent()) {
        if (Files.exists(above, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(above)) {
          throw inTheWay(above);
        }
      }
    }
  }

  Path folder() {
    return folder;
  }

  Set<String> names() {
    return entries.keySet();
  }

  ResultKind kindOf(String name) {
    return Objects.requireNonNull(entries.get(name)).kind;
  }

  /** Writes the list into its folder, with some entries of another. */
  void write(Manifest earlier, Collection<String> keptNames) throws IOException {
    Map<String, Entry> all = new TreeMap<>(earlier.entries);
    all.keySet().retainAll(keptNames);
    all.putAll(entries);
    StringBuilder text = new StringBuilder(HEADER + "\n");
    all.forEach(
        (name, entry) -> text.append(entry.kind + " " + entry.checksum + " " + name + "\n"));
    Files.writeString(folder.resolve(FILE), text);
  }

  /** Returns the names of the files in a folder and in its charts. */
  static List<String> namesIn(Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    for (String start : List.of("", Page.CHARTS + "/", ADVISED + "/")) {
      for (Path file : Folders.list(folder.resolve(start))) {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && !file.endsWith(FILE)) {
          names.add(start + file.getFileName());
        }
      }
    }
    return names;
  }

  private static String checksum(Path file) throws IOException {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        ? Files.size(file) + " " + FileUtils.checksumCRC32(file.toFile())
        : "";
  }

  private static InputException inTheWay(Path file) {
    return new InputException(
        Location.of(file.toString()),
        "this is in the way of the results, and Headroom did not write it or it was changed since",
        "move it, or choose another --out");
  }
}
