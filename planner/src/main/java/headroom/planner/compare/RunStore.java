package headroom.planner.compare;

import headroom.planner.output.Folders;
import headroom.planner.output.Manifest;
import headroom.planner.output.Replacement;
import headroom.planner.output.ResultKind;
import headroom.planner.output.Staging;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The folders of a comparison's runs. A finished run is kept at once, with the fingerprint of its
 * inputs. Where the folder holds an earlier comparison, it waits aside until all have finished.
 */
final class RunStore {
  private static final String RUNS = "runs";
  private static final String FINGERPRINT = ".inputs";
  private static final int LONGEST_NAME = 100;
  private static final int DIGEST_LETTERS = 8;
  private static final int RERUN_LETTERS = 16;

  private final Staging staging;
  private final Path runs;
  private final Path waiting;
  private final Path reruns;
  private final Set<Path> rerunsInUse = new HashSet<>();
  private final boolean holdsComparison;
  private final Set<String> namesInLowerCase = new HashSet<>();

  RunStore(Staging staging) {
    this.staging = staging;
    runs = staging.out().resolve(RUNS);
    waiting = staging.out().resolve(".waiting");
    reruns = staging.out().resolve(".reruns");
    holdsComparison = Files.exists(staging.out().resolve(Comparison.TABLE));
  }

  boolean holdsComparison() {
    return holdsComparison;
  }

  /** Returns a folder name for a label, safe and distinct on any file system. */
  String claimName(String label) {
    String spelt = label.replace(", ", "_");
    String safe = spelt.replaceAll("[^A-Za-z0-9=_.-]|^[.-]|\\.$", "_");
    if (safe.equals(spelt)
        && safe.length() <= LONGEST_NAME
        && namesInLowerCase.add(safe.toLowerCase(Locale.ROOT))) {
      return safe;
    }
    return safe.substring(0, Math.min(safe.length(), LONGEST_NAME))
        + "-"
        + Fingerprints.ofText(label).substring(0, DIGEST_LETTERS);
  }

  /** Returns the place of a run's folder within the output folder. */
  static String relativePath(String name) {
    return RUNS + "/" + name;
  }

  /** Refuses to go on if a user's file stands where one of a run's will. */
  void refuseToReplace(String name, List<String> files) throws IOException {
    Manifest.read(runs.resolve(name)).refuseToReplace(files);
  }

  /** Returns a whole run with these inputs, if an earlier command left one. */
  Optional<RunFolder> find(String name, String fingerprint) throws IOException {
    for (Path folder : List.of(waiting.resolve(name), runs.resolve(name))) {
      if (holdsRun(folder, fingerprint)) {
        return Optional.of(RunFolder.open(folder));
      }
    }
    return Optional.empty();
  }

  /** Takes over the tables of a run that has just finished, and returns where they now are. */
  Path keep(Path tables, String name, String fingerprint) throws IOException {
    Files.writeString(tables.resolve(FINGERPRINT), fingerprint);
    Path folder = (holdsComparison ? waiting : runs).resolve(name);
    staging.apply(staging.replacement().replace(tables, folder, ResultKind.RUN));
    return folder;
  }

  /** Returns where the rerun with these inputs belongs. It stays when the comparison is saved. */
  Path claimRerun(String fingerprint) {
    Path folder = reruns.resolve(fingerprint.substring(0, RERUN_LETTERS));
    rerunsInUse.add(folder);
    return folder;
  }

  /** Takes over what verdicts need of a rerun that has just finished. */
  void keepRerun(Path tables, String fingerprint) throws IOException {
    for (ResultTable table : ResultTable.values()) {
      if (table != ResultTable.APPS) {
        Files.deleteIfExists(tables.resolve(table.fileName()));
      }
    }
    Files.writeString(tables.resolve(FINGERPRINT), fingerprint);
    staging.apply(staging.replacement().replace(tables, claimRerun(fingerprint), ResultKind.RUN));
  }

  /** Returns whether a folder holds a whole run with these inputs. */
  static boolean holdsRun(Path folder, String fingerprint) throws IOException {
    Manifest manifest = Manifest.read(folder);
    return manifest.isWhole()
        && manifest.has(FINGERPRINT)
        && Files.readString(folder.resolve(FINGERPRINT)).equals(fingerprint);
  }

  /** Puts the comparison in place, with exactly these runs. Users' files among the others stay. */
  void commit(Collection<Path> current) throws IOException {
    Replacement changes = staging.replacement();
    Set<Path> wanted = new HashSet<>(current);
    for (Path folder : current) {
      Path place = runs.resolve(folder.getFileName());
      if (wanted.add(place)) {
        changes.replace(folder, place, ResultKind.RUN);
      }
    }
    wanted.addAll(rerunsInUse);
    for (Path parent : List.of(runs, waiting, reruns)) {
      for (Path folder : Folders.list(parent)) {
        Manifest outdated =
            wanted.contains(folder) || Files.isSymbolicLink(folder) ? null : Manifest.read(folder);
        if (outdated != null && outdated.has(FINGERPRINT)) {
          changes.remove(outdated);
        }
      }
    }
    staging.commit(changes);
    Folders.deleteIfEmpty(waiting);
    Folders.deleteIfEmpty(reruns);
  }
}
