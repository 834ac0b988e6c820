package headroom.conformance;

import headroom.conformance.cases.Family;
import headroom.conformance.referee.RealRelease;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The release that generated cases are for. */
final class ReleaseOption {
  @Option(
      names = "--hadoop",
      paramLabel = "RELEASE",
      description = "One of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  RealRelease release = RealRelease.HADOOP_3_5;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  Family casesOf(Family family) {
    if (!family.existsOn(release)) {
      throw new ParameterException(
          command.commandLine(), "Hadoop " + release + " has no family " + family);
    }
    return family.on(release);
  }
}
