package headroom.traces.config;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;

/**
 * Where the settings of a copy stand in the user's own files. The copy lists that after its root
 * element, where Hadoop ignores it. A setting is known by a digest of its name and value, so one
 * that was edited in the copy has no other place than the copy.
 */
public final class CopiedSettings {

  private static final Pattern ENTRY =
      Pattern.compile("copied-from (\\p{XDigit}+) ([^?\\p{C}]+):([1-9]\\d{0,8})");
  private static final int DIGEST_CHARS = 12;
  private static final String HEADING =
      "<!-- Where 'headroom init' found these settings. Those that you edit are reported at their"
          + " line here. -->\n";

  private final Map<String, Location> byDigest = new HashMap<>();

  /** Takes the processing instructions that follow the root of a file. */
  CopiedSettings(List<String> instructions) {
    for (String instruction : instructions) {
      Matcher entry = ENTRY.matcher(instruction);
      if (entry.matches()) {
        byDigest.put(
            entry.group(1), new Location(entry.group(2), Integer.parseInt(entry.group(3))));
      }
    }
  }

  /** Returns the text to end a copy of these properties with. */
  public static String trailer(List<Setting> properties) {
    Map<String, Location> places = new LinkedHashMap<>();
    properties.forEach(property -> places.put(digest(property), property.location()));
    return text(places);
  }

  /** Returns the text to end a copy of an allocation file with. */
  public static String trailer(SettingTree allocations) {
    Map<String, Location> places = new LinkedHashMap<>();
    collect(allocations, "", places);
    return text(places);
  }

  /** Returns a property at its place in the user's own file, if it is as it was copied. */
  Setting traced(Setting property) {
    return byDigest.isEmpty()
        ? property
        : new Setting(
            property.name(), property.value(), place(digest(property), property.location()));
  }

  /** Does the same for the elements of an allocation file. The root stays, to name the file. */
  SettingTree traced(SettingTree allocations) {
    return byDigest.isEmpty() ? allocations : traced(allocations, "");
  }

  private SettingTree traced(SettingTree element, String digest) {
    return new SettingTree(
        element.name(),
        element.text(),
        element.attributes(),
        element.children().stream().map(child -> traced(child, digest(digest, child))).toList(),
        place(digest, element.location()));
  }

  private Location place(String digest, Location inCopy) {
    Location own = byDigest.get(digest);
    return own == null ? inCopy : new Location(own.file(), own.line(), inCopy);
  }

  private static void collect(
      SettingTree parent, String parentDigest, Map<String, Location> places) {
    for (SettingTree child : parent.children()) {
      String digest = digest(parentDigest, child);
      places.put(digest, child.location());
      collect(child, digest, places);
    }
  }

  /** Leaves out what has no line, and names of files that an instruction cannot hold. */
  private static String text(Map<String, Location> places) {
    var text = new StringBuilder();
    places.forEach(
        (digest, place) -> {
          String entry =
              "copied-from " + digest + " " + withFolder(place.file()) + ":" + place.line();
          if (ENTRY.matcher(entry).matches()) {
            text.append("<?").append(entry).append("?>\n");
          }
        });
    return text.isEmpty() ? "" : HEADING + text;
  }

  /** The folder tells it from the copy. The rest of the path is not for a report that is mailed. */
  private static String withFolder(String file) {
    Path path = Path.of(file).toAbsolutePath().normalize();
    return FilenameUtils.separatorsToUnix(
        path.subpath(Math.max(0, path.getNameCount() - 2), path.getNameCount()).toString());
  }

  private static String digest(Setting property) {
    return digest(property.name() + "=" + property.value().strip());
  }

  /** It takes in the elements above, so that one which is moved to another queue is an edit. */
  private static String digest(String parentDigest, SettingTree element) {
    return digest(
        parentDigest
            + element.name()
            + new TreeMap<>(element.attributes())
            + element.text().strip());
  }

  private static String digest(String text) {
    return DigestUtils.sha256Hex(text).substring(0, DIGEST_CHARS);
  }
}
