package headroom.conformance.cases;

import headroom.conformance.referee.RealRelease;
import headroom.models.release.HadoopRelease;
import headroom.models.release.ReleaseSetting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A kind of scenario. With a seed it gives one case, always the same. */
public final class Family {
  private final String name;
  private final String scheduler;
  private final Consumer<Draft> recipe;
  private final Predicate<HadoopRelease> exists;
  private final @Nullable RealRelease release;

  Family(String name, String scheduler, Consumer<Draft> recipe) {
    this(name, scheduler, recipe, release -> true, null);
  }

  private Family(
      String name,
      String scheduler,
      Consumer<Draft> recipe,
      Predicate<HadoopRelease> exists,
      @Nullable RealRelease release) {
    this.exists = exists;
    this.release = release;
    this.name = name;
    this.scheduler = scheduler;
    this.recipe = recipe;
  }

  /** Writes a case into a folder, and returns its scenario.yaml. */
  public Path write(long seed, Path folder) throws IOException {
    var draft =
        new Draft(
            scheduler,
            release == null ? HadoopRelease.DEFAULT : HadoopRelease.named(release.version),
            new Dice(name, seed));
    if (release != null) {
      draft.options.put(HadoopRelease.KEY, release.version);
    }
    recipe.accept(draft);
    return CaseFiles.write(draft, folder);
  }

  /** Returns the same cases with one more property in yarn-site.xml. */
  public Family withProperty(String key, Object value) {
    return new Family(
        name, scheduler, recipe.andThen(draft -> draft.site.put(key, value)), exists, release);
  }

  /** Returns the same family, which only releases with that setting have. */
  Family needing(ReleaseSetting setting) {
    return new Family(name, scheduler, recipe, each -> each.has(setting), release);
  }

  /** Returns the same family, which only releases without that setting have. */
  Family lacking(ReleaseSetting setting) {
    return new Family(name, scheduler, recipe, each -> !each.has(setting), release);
  }

  public boolean existsOn(RealRelease candidate) {
    return exists.test(HadoopRelease.named(candidate.version));
  }

  /** Returns the cases for a release: they name it, and leave out what it would not start with. */
  public Family on(RealRelease chosen) {

    return new Family(name, scheduler, recipe, exists, chosen);
  }

  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return name;
  }
}
