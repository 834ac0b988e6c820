package headroom.planner.advise;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.planner.output.Folders;
import headroom.planner.output.Manifest;
import headroom.planner.run.RunSpec;
import headroom.reports.format.Words;
import headroom.traces.config.edit.ChangedFile;
import headroom.traces.config.edit.SchedulerFiles;
import headroom.traces.scenario.ScenarioFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;

/** The scheduler's files with a change in them, their diff, and the body for the REST API. */
public final class AdvisedFiles {
  private static final String FOLDER = Manifest.ADVISED;
  private static final String DIFF = "changes.diff";
  private static final String UPDATE = "scheduler-conf-update.xml";

  private final SortedMap<String, String> textByName = new TreeMap<>();
  private final List<String> notes = new ArrayList<>();

  /** Reads the scenario's files again. It has none if no value belongs in such a file. */
  public AdvisedFiles(RunSpec spec, Map<String, String> values) {
    if (values.isEmpty()) {
      return;
    }
    var files = new SchedulerFiles(spec.scenario(), folderOf(spec), configurationOf(spec), values);
    if (files.changed().isEmpty()) {
      return;
    }
    textByName.put(
        DIFF, files.changed().stream().map(ChangedFile::diff).collect(Collectors.joining()));
    files.schedulerConfUpdate().ifPresent(body -> textByName.put(UPDATE, body));
    for (ChangedFile file : files.changed()) {
      String name =
          FilenameUtils.getName(file.name())
              .replaceAll("^\\W|[^\\w.-]", "_")
              .replaceFirst("\\.(gz|bz2|xz|zst)$", "");
      while (textByName.containsKey(name)) {
        name = "other-" + name;
      }
      textByName.put(name, file.after());
      if (!file.note().isEmpty()) {
        notes.add(name + " " + file.note() + ".");
      }
    }
  }

  /** Refuses to go on if the scenario reads earlier advice where the new would replace it. */
  public static void refuseToReplaceInput(RunSpec spec, Path out) {
    Path advised = out.resolve(FOLDER).toAbsolutePath().normalize();
    for (String name : configurationOf(spec)) {
      if (folderOf(spec).resolve(name).toAbsolutePath().normalize().startsWith(advised)) {
        throw new InputException(
            Location.of(name),
            "the scenario reads this file, and new advice would replace it",
            "copy it beside the scenario, or choose another --out");
      }
    }
  }

  private static Path folderOf(RunSpec spec) {
    Path path = spec.path();
    return path == null ? Path.of("") : ScenarioFile.fileOf(path).resolveSibling("");
  }

  private static Set<String> configurationOf(RunSpec spec) {
    Path path = spec.path();
    if (path == null) {
      return Set.of();
    }
    Set<String> names = new TreeSet<>(spec.resolve(new Warnings()).digests().keySet());
    names.remove(String.valueOf(ScenarioFile.fileOf(path).getFileName()));
    spec.scenario().autoscaling().forEach(entry -> names.remove(entry.location().file()));
    return names;
  }

  /** Returns their paths below the output folder. */
  public List<String> names() {
    return textByName.keySet().stream().map(name -> FOLDER + "/" + name).toList();
  }

  public void write(Path out) {
    try {
      for (Map.Entry<String, String> file : textByName.entrySet()) {
        Files.writeString(
            Files.createDirectories(out.resolve(FOLDER)).resolve(file.getKey()), file.getValue());
      }
    } catch (IOException e) {
      throw Folders.cannotWrite(out, e);
    }
  }

  /** Says what was written into an output folder, for a change such as "change 1". */
  public List<String> sentences(String change, Path out) {
    if (textByName.isEmpty()) {
      return List.of();
    }
    List<String> files =
        textByName.keySet().stream()
            .filter(name -> !name.equals(DIFF) && !name.equals(UPDATE))
            .toList();
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "%s has %s with %s in it, and %s.%s"
            .formatted(
                out.resolve(FOLDER),
                Words.listing(files, files.size()),
                change,
                DIFF,
                textByName.containsKey(UPDATE)
                    ? " "
                        + UPDATE
                        + " is the body for PUT /ws/v1/cluster/scheduler-conf, which changes the Capacity Scheduler's own properties alone."
                    : ""));
    sentences.addAll(notes);
    return sentences;
  }
}
