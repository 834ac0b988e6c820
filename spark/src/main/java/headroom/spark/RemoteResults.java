package headroom.spark;

import headroom.planner.output.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Keeps an output folder on a Hadoop file system equal to the local one that a command writes. */
final class RemoteResults {
  /** What a command needs to see of earlier results, to resume them or to replace them. */
  private static final Pattern RESULT =
      Pattern.compile(
          "runs|charts|\\.waiting|report\\.html|(comparison|confidence|plan|advice)\\.csv");

  private final Mirror mirror;
  private final Path folder;

  /** The files that are the same on both sides, each with its local time when that was so. */
  private final Map<Path, FileTime> same = new TreeMap<>();

  RemoteResults(Mirror mirror, Path folder) throws IOException {
    this.mirror = mirror;
    this.folder = folder;
    for (Path entry : mirror.list(folder)) {
      if (RESULT.matcher(String.valueOf(entry.getFileName())).matches()) {
        downloadAll(entry);
      }
    }
  }

  /** Uploads what has changed, and deletes what is gone. Files that are not Headroom's stay. */
  synchronized void sync() throws IOException {
    uploadChanged(folder);
    for (Path file : List.copyOf(same.keySet())) {
      if (!Files.exists(file)) {
        mirror.delete(file);
        same.remove(file);
      }
    }
  }

  private void downloadAll(Path path) throws IOException {
    for (Path entry : mirror.list(path)) {
      downloadAll(entry);
    }
    mirror.download(path);
    if (Files.isRegularFile(path)) {
      same.put(path, Files.getLastModifiedTime(path));
    }
  }

  private void uploadChanged(Path path) throws IOException {
    List<Path> entries = new ArrayList<>(Folders.list(path));
    Collections.reverse(entries); // The hidden mark that a run is whole goes last.
    for (Path entry : entries) {
      uploadChanged(entry);
    }
    if (Files.isRegularFile(path)) {
      FileTime modified = Files.getLastModifiedTime(path);
      if (!modified.equals(same.get(path))) {
        mirror.upload(path);
        same.put(path, modified);
      }
    }
  }
}
