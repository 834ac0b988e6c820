package headroom.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code headroom completion}. */
@Command(
    name = "completion",
    description = "Print the completion script for bash and zsh.",
    footer = "  headroom completion > headroom.bash && source headroom.bash")
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public void run() {
    // Not println, for a script must end its lines alike on every system.
    spec.commandLine().getOut().print(AutoComplete.bash("headroom", Main.commandLine()) + "\n");
  }
}
