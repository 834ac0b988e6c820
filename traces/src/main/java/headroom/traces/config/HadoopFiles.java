package headroom.traces.config;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Settings;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.traces.io.FileErrors;
import headroom.traces.io.InputLimits;
import headroom.traces.io.JsonTree;
import headroom.traces.io.LimitedReader;
import headroom.traces.io.Syntax;
import headroom.traces.io.TextInput;
import headroom.traces.io.XmlDocument;
import headroom.traces.io.YamlTree;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The content of a list of configuration files. Once read, threads may share it. */
public final class HadoopFiles {
  private static final Logger LOG = LoggerFactory.getLogger(HadoopFiles.class);

  /** One letter before a colon is a Windows drive. */
  private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]++:.*", Pattern.DOTALL);

  private final Warnings warnings = new Warnings();
  private final List<PropertyDefinition> definitions = new ArrayList<>();
  private final SortedMap<String, String> digests = new TreeMap<>();
  private final Path folder;

  /** A cluster's files are the user's own, even if they began as copies. */
  private final boolean tracesCopies;

  /** The file that is being read, on top of those that include it. */
  private final Deque<Path> open = new ArrayDeque<>();

  private PropertySet properties = new PropertySet(List.of(), warnings);
  private List<Setting> misplaced = List.of();

  /** That of the listed file that is being read. What it includes is part of it. */
  private HadoopResource resource = HadoopResource.UNKNOWN;

  private @Nullable SettingTree allocations;
  private int filesRead;
  private long charsRead;

  private HadoopFiles(Path folder, boolean tracesCopies) {
    this.folder = folder;
    this.tracesCopies = tracesCopies;
  }

  /** Reads files in order; later ones win. Their names are relative to the folder. */
  public static HadoopFiles read(Path folder, List<Setting> names) {
    HadoopFiles files = readAll(new HadoopFiles(folder, true), names);
    new ResourceManagerView(files.definitions)
        .followed("; here it counts all the same", files.warnings);
    files.properties = new PropertySet(files.definitions, files.warnings);
    return files;
  }

  /** Reads a cluster's files, and keeps of their properties what its ResourceManager follows. */
  public static HadoopFiles readAsResourceManager(List<Setting> names) {
    HadoopFiles files = readAll(new HadoopFiles(Path.of(""), false), names);
    var view = new ResourceManagerView(files.definitions);
    files.misplaced = view.misplaced();
    files.properties =
        new PropertySet(view.followed("; it is left out", files.warnings), files.warnings);
    return files;
  }

  private static HadoopFiles readAll(HadoopFiles files, List<Setting> names) {
    for (Setting name : names) {
      Path path = FileErrors.path(name);
      if (!Files.exists(files.folder.resolve(path))) {
        throw new InputException(
            name.location(),
            "there is no file '" + name.value() + "'",
            "check the path; in a scenario it starts at the scenario's folder");
      }
      files.resource =
          HadoopResource.named(String.valueOf(path.getFileName())).orElse(HadoopResource.UNKNOWN);
      files.read(path);
    }
    return files;
  }

  /** Returns the properties with overrides applied, variables replaced and secrets left out. */
  public Settings properties(List<Setting> overrides, Warnings ofValues) {
    return BooleanProperties.withoutInvalid(
        PropertyVariables.expand(properties.with(overrides)), ofValues);
  }

  /** Returns the scheduling properties that were left out for standing in the wrong file. */
  public List<Setting> misplaced() {
    return misplaced;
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
    Location file = Location.of(name);
    InputLimits.check(++filesRead, InputLimits.INCLUDED_FILES, "configuration files", file);
    MessageDigest digest = DigestUtils.getSha256Digest();
    Reader whole = TextInput.text(folder.resolve(path), name, digest);
    var limited = new LimitedReader(whole, file, InputLimits.DOCUMENT_CHARS, "in this file");
    open.push(path);
    try (BufferedReader text = new BufferedReader(limited)) {
      Syntax syntax = Syntax.of(text);
      LOG.debug("Reading {} as configuration in {}", name, syntax);
      switch (syntax) {
        case XML -> readXml(new XmlDocument(text, name, HadoopFiles::keepsBlanks));
        case KEY_VALUE -> ExportedProperties.readLines(text, name, resource, this::add);
        case JSON -> readTree(JsonTree.read(text, name));
        case YAML -> readTree(YamlTree.read(text, name));
      }
    } catch (IOException e) {
      throw FileErrors.unreadable(name, e);
    }
    open.pop();
    digests.put(name, Hex.encodeHexString(digest.digest()));
    charsRead += limited.partChars();
    InputLimits.check(
        charsRead, InputLimits.DOCUMENT_CHARS, "characters in the configuration files", file);
  }

  private void readTree(SettingTree tree) {
    ExportedProperties.readTree(tree, resource, warnings).forEach(this::add);
  }

  private void add(PropertyDefinition definition) {
    Location at = definition.setting().location();
    long dots = definition.name().chars().filter(c -> c == '.').count();
    InputLimits.check(dots, InputLimits.NESTING, "dots in a property's name", at);
    definitions.add(definition);
    InputLimits.check(definitions.size(), InputLimits.PROPERTIES, "properties", at);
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
      SettingTree root = xml.readElement();
      allocations = copied(xml).traced(root);
    } else if (xml.name().equals("configuration")) {
      int first = definitions.size();
      xml.forEachChild(this::addElement);
      CopiedSettings copied = copied(xml);
      definitions
          .subList(first, definitions.size())
          .replaceAll(
              each ->
                  new PropertyDefinition(
                      copied.traced(each.setting()), each.isFinal(), each.resource()));
    } else if (xml.name().equals("property")) {
      addElement(xml.readElement());
    } else {
      throw new InputException(
          xml.location(),
          "the root element is <" + xml.name() + ">, so this is no Hadoop configuration",
          "list files that begin with <configuration> or <allocations>");
    }
  }

  private CopiedSettings copied(XmlDocument xml) {
    return new CopiedSettings(tracesCopies ? xml.trailer() : List.of());
  }

  /** As in Hadoop, properties count at any depth. */
  private void addElement(SettingTree element) {
    switch (element.name()) {
      case "property" -> addProperty(element);
      case "include" -> include(element);
      default -> {
        if (element.child("name").isPresent()) {
          String ignored = "<" + element.name() + "> is ignored, as Hadoop ignores it";
          warnings.add(element.location(), ignored + "; did you mean <property>?");
        }
        element.children().forEach(this::addElement);
      }
    }
  }

  /** The parts of a {@code <property>} may be children or attributes. */
  private void addProperty(SettingTree property) {
    String name = part(property, "name").strip();
    if (name.isEmpty()) {
      warnings.add(property.location(), "a <property> without a <name> is ignored");
      return;
    }
    Location location = property.child("value").orElse(property).location();
    add(
        new PropertyDefinition(
            new Setting(name, part(property, "value"), location),
            part(property, "final").equals("true"),
            resource));
  }

  private static String part(SettingTree property, String name) {
    String text = property.attributes().getOrDefault(name, "");
    for (SettingTree child : property.children()) {
      if (child.name().equals(name) && !child.text().isEmpty()) {
        text = child.text();
      }
    }
    return text;
  }

  private void include(SettingTree include) {
    Location at = include.location();
    Path path = open.element().resolveSibling(target(include)).normalize();
    if (open.stream().anyMatch(including -> including.normalize().equals(path))) {
      throw new InputException(at, "'" + path + "' includes itself", "remove this include");
    }
    InputLimits.check(open.size(), InputLimits.INCLUDE_NESTING, "levels of includes", at);
    Optional<SettingTree> fallback = include.child("fallback");
    if (Files.isRegularFile(folder.resolve(path))) {
      read(path);
    } else if (fallback.isPresent()) {
      fallback.get().children().forEach(this::addElement);
    } else {
      throw new InputException(
          at,
          "there is no file '" + path + "' to include",
          "copy it from the cluster and correct the href, or add an <xi:fallback/>");
    }
  }

  /** Returns the local file that an include names. Errors do not quote a URL's password. */
  private static Path target(SettingTree include) {
    Location at = include.location();
    String href = include.attributes().getOrDefault("href", "").strip();
    if (href.isEmpty()) {
      throw new InputException(at, "this include has no href", "write href=\"FILE\"");
    }
    String path = URL.matcher(href).matches() ? localPath(href) : href;
    if (path == null || path.startsWith("//") || path.startsWith("\\\\")) {
      throw new InputException(
          at,
          "this include is not a local file, and Headroom reads no other",
          "save it beside this file, and put its name in the href");
    }
    return FileErrors.path(new Setting("href", path, at));
  }

  private static @Nullable String localPath(String url) {
    try {
      URI uri = URI.create(url);
      boolean isLocal = "file".equalsIgnoreCase(uri.getScheme()) && uri.getRawAuthority() == null;
      return isLocal ? uri.getPath() : null;
    } catch (IllegalArgumentException notAUrl) {
      return null;
    }
  }
}
