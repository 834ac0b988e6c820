package headroom.traces.generate;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.spec.AppSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.AtomicFile;
import headroom.traces.io.InputLimits;
import headroom.traces.io.YamlMapping;
import headroom.traces.io.YamlTree;
import headroom.traces.workload.WorkloadWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The description of a synthetic workload, as {@code docs/generate.md} defines it. */
public final class WorkloadSpec {
  private static final List<String> KEYS = List.of("format_version", "seed", "duration", "tenants");
  private static final long DEFAULT_DURATION_MS = 86_400_000;
  private static final int MOST_TENANTS = 10_000;

  private final Path file;
  private final List<YamlMapping> tenants;
  private final long durationMs;
  private final long seed;

  private WorkloadSpec(Path file, YamlMapping spec) {
    this.file = file;
    durationMs = spec.find("duration").map(Amounts::positiveMs).orElse(DEFAULT_DURATION_MS);
    seed = spec.find("seed").map(Setting::asLong).orElse(0L);
    spec.require("tenants");
    InputLimits.check(spec.items("tenants").size(), MOST_TENANTS, "tenants", spec.location());
    tenants = YamlMapping.listOf(spec.items("tenants"), "tenant", GeneratedTenant.KEYS);
    double apps = 0;
    for (GeneratedTenant tenant : readTenants(seed)) {
      apps += tenant.arrivals.expectedApps();
      Location at = tenant.location;
      InputLimits.check((long) Math.ceil(apps), Arrivals.MOST_APPS, "applications to generate", at);
    }
  }

  /** Reads and checks a spec. */
  public static WorkloadSpec read(Path file) {
    SettingTree tree = YamlTree.read(file);
    InputLimits.checkFormatVersion(tree);
    return new WorkloadSpec(file, new YamlMapping(tree, "a generator's spec", KEYS));
  }

  /** Returns the seed that the spec names, or 0. */
  public long seed() {
    return seed;
  }

  /** Returns the time within which applications are submitted. */
  public long durationMs() {
    return durationMs;
  }

  /** Makes a random workload and writes it. */
  public List<TenantTotals> write(long chosenSeed, Path out) {
    AtomicFile.refuseToReplace(file, out);
    try (WorkloadWriter writer = new WorkloadWriter(out)) {
      List<TenantTotals> totals = generate(chosenSeed, writer::add);
      writer.commit();
      return totals;
    }
  }

  /** Makes the applications, tenant by tenant and not in order of time. */
  public List<TenantTotals> generate(long chosenSeed, Consumer<AppSpec> sink) {
    List<TenantTotals> totals = new ArrayList<>();
    for (GeneratedTenant tenant : readTenants(chosenSeed)) {
      int index = totals.size();
      totals.add(new TenantTotals(tenant.name, 0, 0, 0, 0));
      Consumer<AppSpec> counted =
          sink.andThen(app -> totals.set(index, totals.get(index).plus(app)));
      tenant.generate(counted);
    }
    return totals;
  }

  private Collection<GeneratedTenant> readTenants(long chosenSeed) {
    Map<String, GeneratedTenant> byName = new LinkedHashMap<>();
    for (YamlMapping given : tenants) {
      var tenant = new GeneratedTenant(given, durationMs, chosenSeed, byName);
      byName.put(tenant.name, tenant);
    }
    return byName.values();
  }
}
