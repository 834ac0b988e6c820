package headroom.conformance.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import headroom.conformance.cases.Families;
import headroom.conformance.process.Launcher;
import headroom.conformance.process.Markdown;
import headroom.conformance.referee.input.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Records a running cluster, and then does what its operator would: import and backtest. */
@Command(
    name = "live",
    description =
        "Runs sleep jobs on a MiniYARNCluster for about eight minutes, imports its log and REST"
            + " dump, and backtests them.")
public final class LiveCommand implements Callable<Integer> {
  @Option(names = "--asynchronous", description = "Uses Hadoop's asynchronous scheduler.")
  boolean asynchronous;

  @Option(names = "--seed", description = "Of the jobs. Default: ${DEFAULT-VALUE}.")
  long seed = 1;

  @Option(names = "--dir", paramLabel = "DIR", description = "Default: ${DEFAULT-VALUE}.")
  Path folder = Path.of("target", "live");

  @Option(names = "--recorded", description = "Backtests the recording that is in DIR already.")
  boolean recorded;

  @Mixin final Launcher launcher = new Launcher();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!recorded) {
      Recording.make(
          Families.LIVE.write(seed, folder.resolve("case")), asynchronous, folder.toAbsolutePath());
      System.out.println(Markdown.machine());
    }
    Markdown.printHeader(
        "history",
        "pacing",
        "queue",
        "mean wait: recorded, simulated",
        "error",
        "mean runtime: recorded, simulated",
        "error");
    Path fromLog = importHistory(Recording.LOG);
    report(Recording.LOG, fromLog, "heartbeat");
    report(Recording.LOG, fromLog, "continuous");
    report(
        Recording.APPS, importHistory(Recording.APPS), asynchronous ? "continuous" : "heartbeat");
    return 0;
  }

  private Path importHistory(String history) throws IOException, InterruptedException {
    Path workload = folder.toAbsolutePath().resolve(history + ".workload.jsonl");
    Files.deleteIfExists(workload);
    // A REST dump does not have the size of a master, but an operator knows it.
    String masterMb =
        String.valueOf(
            Job.readAll(folder.resolve("case/workload.jsonl")).get(0).am().size().memoryMb());
    launcher.headroom(
        folder, "", "import", history, "--am-memory", masterMb, "--out", workload.toString());
    return workload;
  }

  private void report(String history, Path workload, String pacing)
      throws IOException, InterruptedException {
    for (JsonNode queue :
        backtest(workload, pacing, "backtest-" + history + "-" + pacing).required("queues")) {
      Markdown.print(
          "`" + history + "`",
          pacing,
          queue.required("queue").asText(),
          means(queue, "wait"),
          error(queue, "wait"),
          means(queue, "runtime"),
          error(queue, "runtime"));
    }
  }

  private JsonNode backtest(Path workload, String pacing, String out)
      throws IOException, InterruptedException {
    return new ObjectMapper()
        .readTree(
            launcher
                .headroom(
                    folder,
                    "",
                    "backtest",
                    "case/scenario.yaml",
                    "--set",
                    "workload=" + workload,
                    "--set",
                    "pacing=" + pacing,
                    "--out",
                    out,
                    "--json")
                .output());
  }

  private static String means(JsonNode queue, String measure) {
    return Markdown.seconds(queue.required("recorded_mean_" + measure + "_ms").asDouble() / 1000)
        + ", "
        + Markdown.seconds(queue.required("simulated_mean_" + measure + "_ms").asDouble() / 1000);
  }

  private static String error(JsonNode queue, String measure) {
    return String.format(
        Locale.ROOT, "%+.1f%%", queue.required(measure + "_error").asDouble() * 100);
  }
}
