package headroom.cli;

import headroom.engine.input.Warning;
import headroom.reports.format.Json;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command's output: its result, as text or as JSON, and its warnings. */
final class Terminal {
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u061C\\u200E\\u200F\\u202A-\\u202E\\u2066-\\u2069]");

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  /** Prints a result in the form that was asked for; the other form is never made. */
  void result(Supplier<List<String>> lines, Supplier<Object> asJson) {
    PrintWriter out = Objects.requireNonNull(command).commandLine().getOut();
    if (json) {
      out.print(Json.text(asJson.get()));
    } else {
      lines.get().forEach(line -> out.print(printable(line) + "\n"));
    }
    out.flush();
  }

  /** Prints to standard error. */
  void note(String line) {
    Objects.requireNonNull(command).commandLine().getErr().println(printable(line));
  }

  /** Prints to standard error what a result in JSON would otherwise keep from a person's eye. */
  void noteBesideJson(String line) {
    if (json) {
      note(line);
    }
  }

  void warn(List<Warning> warnings) {
    warnings.forEach(warning -> note("warning: " + warning));
  }

  /**
   * Keeps names from users' files from starting a line, reversing text or sending control codes.
   */
  static String printable(String line) {
    return INVISIBLE.matcher(line).replaceAll("?");
  }

  /** Returns a path as it must be typed in a shell. */
  static String shellWord(Path path) {
    return shellWord(path.toString());
  }

  static String shellWord(String text) {
    return text.matches("[\\p{L}\\d_./:=,+@-]+")
        ? text
        : '"'
            + text.replaceAll("[\"$`" + (File.separatorChar == '/' ? "\\\\]" : "]"), "\\\\$0")
            + '"';
  }
}
