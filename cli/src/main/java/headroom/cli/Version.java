package headroom.cli;

import headroom.planner.run.Release;
import picocli.CommandLine.IVersionProvider;

/** Answers {@code --version}. */
final class Version implements IVersionProvider {
  @Override
  public String[] getVersion() {
    return new String[] {"headroom " + Release.version()};
  }
}
