package headroom.cli;

import headroom.engine.input.InputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Picks the command, and turns what goes wrong into a message and an exit status. */
@Command(
    name = "headroom",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    description =
        "Replays a workload on a simulated YARN or Mesos cluster, under your own scheduler files.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  headroom init --conf /etc/hadoop/conf --nodes nodes.json --history rm.log --out mine",
      "  headroom run mine/scenario.yaml --out out",
      "  headroom explain out",
      "  headroom compare mine/scenario.yaml --vary calculator=default,dominant --out calculators",
      "  headroom plan mine/scenario.yaml --size worker --target 'p95_wait<=5m' --out plan",
      "",
      "'headroom COMMAND --help' tells more. Exit status: 0 done, 1 a target was not met, 2 bad"
          + " input",
      "or usage, 70 a bug in Headroom. JAVA_OPTS is passed on to Java."
    })
public final class Main {
  private static final List<String> COMMANDS =
      List.of(
          "run",
          "limits",
          "explain",
          "advise",
          "plan",
          "compare",
          "migrate",
          "backtest",
          "import",
          "init",
          "generate",
          "completion");

  private Main() {}

  /** It must take effect before the first logger is made, which is after the parsing. */
  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Log the files that are read and the runs that are made.")
  void setVerbose(boolean verbose) {
    if (verbose) {
      System.setProperty("org.slf4j.simpleLogger.log.headroom", "debug");
      System.setProperty("org.slf4j.simpleLogger.showThreadName", "false");
      System.setProperty("org.slf4j.simpleLogger.showLogName", "false");
    }
  }

  public static void main(String[] args) {
    System.exit(
        execute(
            new PrintWriter(standardOutput(), true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args));
  }

  /** A reader such as {@code head} may stop early. Any other failure to write must be told. */
  private static OutputStream standardOutput() {
    return new ProxyOutputStream(new FileOutputStream(FileDescriptor.out)) {
      @Override
      protected void handleIOException(IOException failure) throws IOException {
        if (!String.valueOf(failure.getMessage()).contains("pipe")) {
          throw failure;
        }
      }
    };
  }

  /** Runs one command line, and returns its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    try {
      int status =
          commandLine(args)
              .setOut(out)
              .setErr(err)
              .setExpandAtFiles(false)
              .registerConverter(Path.class, Main::path)
              .setParameterExceptionHandler((mistake, unused) -> misused(mistake, err))
              .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, err))
              .execute(args);
      if (out.checkError()) {
        err.println("error: the result could not be written to standard output");
        err.println("  fix: check the free space on its disk");
        return ExitStatus.BAD_INPUT;
      }
      return status;
    } catch (RuntimeException | Error failure) {
      return report(failure, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /**
   * Builds the parser. Reading a command's annotations takes time, so only the named one is read.
   */
  static CommandLine commandLine(String... args) {
    CommandLine root = new CommandLine(new Main());
    for (String name :
        args.length > 0 && COMMANDS.contains(args[0]) ? List.of(args[0]) : COMMANDS) {
      root.addSubcommand(command(name));
    }
    return root;
  }

  private static Object command(String name) {
    return switch (name) {
      case "run" -> new RunCommand();
      case "limits" -> new LimitsCommand();
      case "explain" -> new ExplainCommand();
      case "advise" -> new AdviseCommand();
      case "plan" -> new PlanCommand();
      case "migrate" -> new MigrateCommand();
      case "compare" -> new CompareCommand();
      case "backtest" -> new BacktestCommand();
      case "import" -> new ImportCommand();
      case "init" -> new InitCommand();
      case "generate" -> new GenerateCommand();
      case "completion" -> new CompletionCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static Path path(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new CommandLine.TypeConversionException(
          ("'%s' is not a path (%s); a name with accents needs a UTF-8 locale, such as"
                  + " LC_ALL=C.UTF-8")
              .formatted(text, e.getReason()));
    }
  }

  private static int misused(ParameterException mistake, PrintWriter err) {
    err.println("error: " + Terminal.printable(String.valueOf(mistake.getMessage())));
    UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println(
        "  fix: see '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'");
    return ExitStatus.BAD_INPUT;
  }

  /** Tells the user of a failure, and returns the exit status for it. */
  public static int report(Throwable failure, PrintWriter err) {
    if (failure instanceof InputException mistake) {
      err.println(Terminal.printable("error: " + mistake.location() + ": " + mistake.problem()));
      err.println(Terminal.printable("  fix: " + mistake.remedy()));
      return ExitStatus.BAD_INPUT;
    }
    if (failure instanceof UncheckedIOException) {
      err.println(
          Terminal.printable("error: a file could not be read or written: " + failure.getCause()));
      err.println("  fix: check the path, its permissions and the free space on its disk");
      return ExitStatus.BAD_INPUT;
    }
    if (failure instanceof OutOfMemoryError) {
      err.println("error: this input needs more memory than Java was given");
      err.println("  fix: give it more, for instance with JAVA_OPTS=-Xmx8g");
      return ExitStatus.BAD_INPUT;
    }
    err.println("This is a bug in Headroom. Please report it with the command and what follows.");
    failure.printStackTrace(err);
    return ExitStatus.BUG;
  }
}
