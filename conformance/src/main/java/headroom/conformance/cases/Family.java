package headroom.conformance.cases;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A kind of scenario. With a seed it gives one case, always the same. */
public final class Family {
  private final String name;
  private final String scheduler;
  private final Consumer<Draft> recipe;

  Family(String name, String scheduler, Consumer<Draft> recipe) {
    this.name = name;
    this.scheduler = scheduler;
    this.recipe = recipe;
  }

  /** Writes a case into a folder, and returns its scenario.yaml. */
  public Path write(long seed, Path folder) throws IOException {
    var draft = new Draft(scheduler, new Dice(name, seed));
    recipe.accept(draft);
    return CaseFiles.write(draft, folder);
  }

  /** Returns the same cases with one more property in yarn-site.xml. */
  public Family withProperty(String key, Object value) {
    return new Family(name, scheduler, recipe.andThen(draft -> draft.site.put(key, value)));
  }

  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return name;
  }
}
