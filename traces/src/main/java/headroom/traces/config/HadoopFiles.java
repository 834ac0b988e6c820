package headroom.traces.config;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.traces.io.Digest;
import headroom.traces.io.FileFaults;
import headroom.traces.io.InputLimits;
import headroom.traces.io.LimitedReader;
import headroom.traces.io.XmlDocument;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The content of a list of configuration files. Once read, threads may share it. */
public final class HadoopFiles {
  private final PropertySet properties = new PropertySet();
  private final SortedMap<String, String> digests = new TreeMap<>();
  private final Warnings warnings = new Warnings();
  private final Path folder;
  private @Nullable SettingTree allocations;
  private int filesRead;

  private HadoopFiles(Path folder) {
    this.folder = folder;
  }

  /** Reads files in order; later ones win. Their names are relative to the folder. */
  public static HadoopFiles read(Path folder, List<Setting> names) {
    HadoopFiles files = new HadoopFiles(folder);
    for (Setting name : names) {
      Path path = FileFaults.path(name);
      if (!Files.exists(folder.resolve(path))) {
        throw new InputException(
            name.location(),
            "there is no file '" + name.value() + "'",
            "give its path from the scenario's folder");
      }
      files.read(path);
    }
    return files;
  }

  /** Returns the properties with overrides applied, variables replaced and secrets left out. */
  public Settings properties(List<Setting> overrides) {
    return Variables.expand(properties.with(overrides));
  }

  /** Returns the Fair Scheduler's {@code <allocations>}, if a file held them. */
  public @Nullable SettingTree allocations() {
    return allocations;
  }

  /** Returns the SHA-256 of each file that was read, by its name. */
  public SortedMap<String, String> digests() {
    return Collections.unmodifiableSortedMap(digests);
  }

  public List<Warning> warnings() {
    return warnings.list();
  }

  private void read(Path path) {
    String name = path.toString().replace('\\', '/');
    if (++filesRead > InputLimits.INCLUDED_FILES) {
      throw InputLimits.exceeded(
          Location.of(name), InputLimits.INCLUDED_FILES, "configuration files");
    }
    Digest digest = new Digest();
    try (Reader text =
        new LimitedReader(
            digest.open(folder.resolve(path), name),
            Location.of(name),
            InputLimits.DOCUMENT_CHARS,
            "characters in this file")) {
      readXml(new XmlDocument(text, name, HadoopFiles::keepsBlanks));
    } catch (IOException e) {
      throw FileFaults.unreadable(name, e);
    }
    digests.put(name, digest.finish());
  }

  /** In an ACL a leading blank means "no users". */
  private static boolean keepsBlanks(String element) {
    return element.equals("value") || element.startsWith("acl");
  }

  private void readXml(XmlDocument xml) {
    if (xml.name().equals("allocations")) {
      if (allocations != null) {
        warnings.add(
            xml.location(), "this allocation file replaces " + allocations.location().file());
      }
      allocations = xml.readElement();
    } else if (xml.name().equals("configuration")) {
      while (xml.enterChild()) {
        properties.addElement(xml.readElement(), warnings);
      }
    } else {
      throw new InputException(
          xml.location(),
          "the root element is <" + xml.name() + ">, so this is no Hadoop configuration",
          "list files that begin with <configuration> or <allocations>");
    }
  }
}
