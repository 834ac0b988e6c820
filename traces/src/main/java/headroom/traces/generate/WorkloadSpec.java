package headroom.traces.generate;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.spec.AppSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.AtomicFile;
import headroom.traces.io.Block;
import headroom.traces.io.InputLimits;
import headroom.traces.io.TextInput;
import headroom.traces.io.YamlTree;
import headroom.traces.workload.WorkloadWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The description of a synthetic workload, as {@code docs/generate.md} defines it. */
public final class WorkloadSpec {
  private static final List<String> KEYS = List.of("format_version", "seed", "duration", "tenants");
  private static final long DEFAULT_DURATION_MS = 86_400_000;
  private static final int MOST_TENANTS = 10_000;

  private final Path file;
  private final List<SettingTree> tenants;
  private final long durationMs;
  private final long seed;

  private WorkloadSpec(Path file, Block spec) {
    this.file = file;
    tenants = spec.items("tenants");
    durationMs = spec.find("duration").map(Amounts::positiveMs).orElse(DEFAULT_DURATION_MS);
    seed = spec.find("seed").map(Setting::asLong).orElse(0L);
    if (tenants.isEmpty()) {
      throw spec.missing("tenants");
    }
    if (tenants.size() > MOST_TENANTS) {
      throw InputLimits.exceeded(spec.location(), MOST_TENANTS, "tenants");
    }
    checkTenants();
  }

  /** Reads and checks a spec. */
  public static WorkloadSpec read(Path file) {
    SettingTree tree = YamlTree.read(TextInput.text(file), file.toString());
    tree.child("format_version").map(Block::scalar).ifPresent(InputLimits::checkFormatVersion);
    return new WorkloadSpec(file, new Block(tree, "a generator's spec", KEYS));
  }

  private void checkTenants() {
    Set<String> names = new HashSet<>();
    double apps = 0;
    for (SettingTree tree : tenants) {
      Tenant tenant = new Tenant(tree, durationMs, seed);
      if (!names.add(tenant.name())) {
        throw new InputException(
            tree.location(),
            "two tenants are named '" + tenant.name() + "'",
            "give each a name of its own; they may share a queue and users");
      }
      apps += tenant.expectedApps();
      if (apps > Arrivals.MOST_APPS) {
        throw InputLimits.exceeded(tree.location(), Arrivals.MOST_APPS, "applications to generate");
      }
    }
  }

  /** Returns the seed that the spec names, or 0. */
  public long seed() {
    return seed;
  }

  /** Returns the time within which applications are submitted. */
  public long durationMs() {
    return durationMs;
  }

  /** Draws a workload and writes it. */
  public List<TenantTotals> write(long chosenSeed, Path out) {
    AtomicFile.refuseToReplace(file, out);
    try (WorkloadWriter writer = new WorkloadWriter(out)) {
      List<TenantTotals> totals = generate(chosenSeed, writer::add);
      writer.commit();
      return totals;
    }
  }

  /** Draws the applications, tenant by tenant and not in order of time. */
  public List<TenantTotals> generate(long chosenSeed, Consumer<AppSpec> sink) {
    Map<String, TenantTotals> totals = new LinkedHashMap<>();
    for (SettingTree tree : tenants) {
      Tenant tenant = new Tenant(tree, durationMs, chosenSeed);
      totals.put(tenant.name(), new TenantTotals(tenant.name(), 0, 0, 0, 0));
      tenant.draw(
          sink.andThen(
              app -> totals.computeIfPresent(tenant.name(), (name, sum) -> sum.plus(app))));
    }
    return List.copyOf(totals.values());
  }
}
