package headroom.spark;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.planner.output.Folders;
import headroom.planner.output.Manifest;
import headroom.planner.output.Staging;
import headroom.reports.tables.ResultTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps an output folder on a Hadoop file system equal to the local one that a command writes. The
 * command sees copies of all that could be results, and so decides what is Headroom's as it would
 * on a local disk.
 */
final class RemoteResults {
  private static final Pattern RESULT =
      Pattern.compile(
          "runs|charts|advised|\\.waiting|\\.reruns|report\\.html|(summary|limits)\\.json|"
              + Pattern.quote(Manifest.FILE)
              + "|(comparison|confidence|plan|advice|migration|backtest)\\.csv|"
              + "scenario\\.yaml|(capacity-scheduler|yarn-site|unchanged-site)\\.xml|workload\\.jsonl(\\.\\w+)?|"
              + Arrays.stream(ResultTable.values())
                  .map(ResultTable::fileName)
                  .collect(Collectors.joining("|")));

  /** A file as it was, here and there, when both were the same. */
  private record Copy(FileTime localTime, String remoteVersion) {}

  private final Mirror mirror;
  private final Path folder;
  private final Map<Path, Copy> copies = new TreeMap<>();

  RemoteResults(Mirror mirror, Path folder) throws IOException {
    this.mirror = mirror;
    this.folder = folder;
    for (Path entry : mirror.list(folder)) {
      if (RESULT.matcher(String.valueOf(entry.getFileName())).matches()) {
        downloadAll(entry);
      }
    }
  }

  /** Uploads the runs that are new and whole, and replaces nothing. */
  synchronized void uploadFinishedRuns() throws IOException {
    for (String parent : List.of("runs", ".waiting", ".reruns")) {
      for (Path run : Folders.list(folder.resolve(parent))) {
        Path manifest = run.resolve(Manifest.FILE);
        List<Path> files = Files.exists(manifest) ? changedFiles(run) : List.of();
        if (files.contains(manifest) && files.stream().noneMatch(copies::containsKey)) {
          change(files, List.of());
        }
      }
    }
  }

  /** Uploads what has changed, and deletes what the command has deleted. */
  synchronized void sync() throws IOException {
    change(changedFiles(folder), copies.keySet().stream().filter(Files::notExists).toList());
  }

  /** Nothing there changes until all has been uploaded, so a full disk leaves it whole. */
  private void change(List<Path> changed, List<Path> gone) throws IOException {
    try {
      for (Path file : changed) {
        mirror.uploadAside(file);
      }
      for (Path file : Stream.concat(changed.stream(), gone.stream()).toList()) {
        refuseIfChangedThere(file);
      }
    } catch (IOException | InputException e) {
      for (Path file : changed) {
        mirror.delete(Mirror.aside(file));
      }
      throw e;
    }
    for (Path file : changed) {
      mirror.publish(file);
      noteCopy(file);
    }
    for (Path file : gone) {
      mirror.delete(file);
      copies.remove(file);
      deleteEmptyFoldersAbove(file);
    }
  }

  private void refuseIfChangedThere(Path file) throws IOException {
    Copy copy = copies.get(file);
    if (!mirror.version(file).equals(copy == null ? "" : copy.remoteVersion)) {
      throw new InputException(
          Location.of(file.toString()),
          "something else wrote this file while the command ran, so the results were not uploaded",
          "let one command at a time use a folder, or choose another --out");
    }
  }

  private void deleteEmptyFoldersAbove(Path file) throws IOException {
    for (Path above = file.getParent();
        above != null && !folder.startsWith(above) && mirror.list(above).isEmpty();
        above = above.getParent()) {
      mirror.delete(above);
    }
  }

  private void downloadAll(Path path) throws IOException {
    if (mirror.isFolder(path)) {
      Files.createDirectories(path);
    }
    for (Path entry : mirror.list(path)) {
      downloadAll(entry);
    }
    mirror.download(path);
    if (Files.isRegularFile(path)) {
      noteCopy(path);
    }
  }

  private void noteCopy(Path file) throws IOException {
    copies.put(file, new Copy(Files.getLastModifiedTime(file), mirror.version(file)));
  }

  /** Returns the files that differ from their copies. A folder's manifest comes after the rest. */
  private List<Path> changedFiles(Path path) throws IOException {
    List<Path> changed = new ArrayList<>();
    for (Path entry : Folders.list(path)) {
      if (!Staging.TEMPORARY.matcher(String.valueOf(entry.getFileName())).matches()) {
        changed.addAll(0, changedFiles(entry));
      }
    }
    Copy copy = copies.get(path);
    if (Files.isRegularFile(path)
        && (copy == null || !copy.localTime.equals(Files.getLastModifiedTime(path)))) {
      changed.add(path);
    }
    return changed;
  }
}
