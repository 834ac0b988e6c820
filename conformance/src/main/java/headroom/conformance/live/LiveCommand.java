package headroom.conformance.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import headroom.conformance.cases.Families;
import headroom.conformance.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Records a running cluster, and then does what its operator would: import and backtest. */
@Command(
    name = "live",
    description =
        "Runs sleep jobs on a MiniYARNCluster for about five minutes, imports its log and REST"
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
    }
    System.out.println(
        "| history | pacing | queue | mean wait, recorded | simulated | error | mean runtime,"
            + " recorded | simulated | error |");
    System.out.println("|---".repeat(9) + "|");
    for (String history : List.of(Recording.LOG, Recording.APPS)) {
      Path workload = folder.toAbsolutePath().resolve(history + ".workload.jsonl");
      Files.deleteIfExists(workload);
      launcher.headroom(folder, "", "import", history, "--out", workload.toString());
      for (String pacing : List.of("heartbeat", "continuous")) {
        for (JsonNode queue :
            backtest(workload, pacing, "backtest-" + history + "-" + pacing).required("queues")) {
          System.out.println(
              "| "
                  + String.join(
                      " | ",
                      "`" + history + "`",
                      pacing,
                      queue.required("queue").asText(),
                      fit(queue, "wait"),
                      fit(queue, "runtime"))
                  + " |");
        }
      }
    }
    return 0;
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

  private static String fit(JsonNode queue, String measure) {
    return String.format(
        Locale.ROOT,
        "%.1f s | %.1f s | %+.1f%%",
        queue.required("recorded_mean_" + measure + "_ms").asDouble() / 1000,
        queue.required("simulated_mean_" + measure + "_ms").asDouble() / 1000,
        queue.required(measure + "_error").asDouble() * 100);
  }
}
