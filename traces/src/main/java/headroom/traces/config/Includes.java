package headroom.traces.config;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.traces.io.FileFaults;
import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what an XInclude may name: a local file, and nothing else. */
final class Includes {
  /** One letter before a colon is a Windows drive. */
  private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]++:.*", Pattern.DOTALL);

  private Includes() {}

  /** Returns the file that an {@code <xi:include>} names. Errors do not quote a URL's password. */
  static Path target(SettingTree include) {
    String href = include.attributes().getOrDefault("href", "").strip();
    if (href.isEmpty()) {
      throw new InputException(
          include.location(), "this include has no href", "write href=\"FILE\"");
    }
    String path = URL.matcher(href).matches() ? localPath(href) : href;
    if (path == null || path.startsWith("//") || path.startsWith("\\\\")) {
      throw new InputException(
          include.location(),
          "this include is not a local file, and Headroom reads no other",
          "save it beside this file, and put its name in the href");
    }
    return FileFaults.path(new Setting("href", path, include.location()));
  }

  private static @Nullable String localPath(String url) {
    try {
      URI uri = URI.create(url);
      return "file".equalsIgnoreCase(uri.getScheme()) && uri.getRawAuthority() == null
          ? uri.getPath()
          : null;
    } catch (IllegalArgumentException notAUrl) {
      return null;
    }
  }
}
