package headroom.models.fidelity;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.spec.Scenario;
import headroom.models.release.HadoopRelease;
import headroom.models.release.ReleaseSetting;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Tells a cluster's release from the versions that it reports and the settings that it runs with.
 */
public record ReleaseEvidence(Warnings warnings) {
  /**
   * Returns the value for the scenario's {@code hadoop} and where it shows, if any version does.
   */
  public Optional<Setting> find(List<Setting> reported, Scenario cluster) {
    List<Setting> versions = reported.stream().filter(this::isRelease).toList();
    // A rolling upgrade begins with the ResourceManager, and a log may predate one.
    Optional<Setting> latest = versions.stream().max(Comparator.comparing(HadoopRelease::parse));
    latest.ifPresent(chosen -> versions.forEach(other -> warnIfOtherLine(other, chosen)));
    return latest.map(version -> raisedBySettings(named(version), cluster));
  }

  private boolean isRelease(Setting version) {
    try {
      HadoopRelease.parse(version);
      return true;
    } catch (InputException unknown) {
      warnings.add(version.location(), "this version names no release of Hadoop 2 or 3");
      return false;
    }
  }

  private void warnIfOtherLine(Setting other, Setting chosen) {
    if (!HadoopRelease.parse(other).line().equals(HadoopRelease.parse(chosen).line())) {
      warnings.add(
          other.location(),
          "this says Hadoop %s, but %s says %s, which is later and so taken"
              .formatted(other.value(), chosen.location(), chosen.value()));
    }
  }

  /** A vendor's name stays, unless it stands for another release than it says. */
  private Setting named(Setting version) {
    String release = HadoopRelease.parse(version).toString();
    if (version.value().startsWith(release)) {
      return new Setting(HadoopRelease.KEY, version.value(), version.location());
    }
    warnings.add(
        version.location(),
        "%s is a vendor's build with the settings of Hadoop %s, so the scenario says %2$s"
            .formatted(version.value(), release));
    return new Setting(HadoopRelease.KEY, release, version.location());
  }

  /** Vendors add later features. A cluster that starts with a setting has it. */
  private Setting raisedBySettings(Setting version, Scenario cluster) {
    if (!cluster.scheduler().value().equals("capacity")) {
      return version;
    }
    var keys = new Fidelity(cluster, "capacity");
    Setting found = version;
    for (Setting setting : cluster.properties().all()) {
      HadoopRelease release = HadoopRelease.parse(found);
      List<ReleaseSetting> lacked =
          ReleaseSetting.neededBy(setting.name(), setting.value()).stream()
              .filter(needed -> !release.has(needed))
              .toList();
      if (!lacked.isEmpty()
          && lacked.stream().allMatch(ReleaseEvidence::preventsStart)
          && keys.lookUp(setting.name()) instanceof PropertyMatch.Known) {
        // The table lists later settings first.
        String line = lacked.get(0).firstRelease().line().toString();
        found = new Setting(HadoopRelease.KEY, line, setting.location());
      }
    }
    if (!found.equals(version)) {
      warnings.add(
          found.location(),
          "the cluster says Hadoop %s, which would not start with this setting, so the scenario says %s"
              .formatted(version.value(), found.value()));
    }
    return found;
  }

  private static boolean preventsStart(ReleaseSetting setting) {
    return setting.elsewhere == ReleaseSetting.Elsewhere.FAILS_TO_START;
  }
}
