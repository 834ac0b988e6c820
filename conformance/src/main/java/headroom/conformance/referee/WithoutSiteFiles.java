package headroom.conformance.referee;

import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * Hides the site files on the class path. Hadoop looks for them through the thread's context class
 * loader, and would read those of its test jars on top of a scenario's own.
 */
public final class WithoutSiteFiles extends ClassLoader {
  public WithoutSiteFiles() {
    super(WithoutSiteFiles.class.getClassLoader());
  }

  @Override
  public @Nullable URL getResource(String name) {
    boolean siteFile =
        name.endsWith(".xml") && !name.contains("/") && !name.endsWith("-default.xml");
    return siteFile ? null : super.getResource(name);
  }
}
