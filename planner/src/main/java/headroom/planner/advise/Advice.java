package headroom.planner.advise;

import headroom.engine.input.Units;
import headroom.planner.run.Target;
import headroom.reports.explain.Bottleneck;
import headroom.reports.explain.Endings;
import headroom.reports.explain.Observations;
import headroom.reports.format.Words;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Changes that were proved by a run, each list best first.
 *
 * @param refusals how many applications were rejected or failed, and why
 * @param ranked settings that help, and changes of nodes if no setting helps much
 * @param alsoByNodes changes of nodes, where settings come first because they are free
 * @param safeguards changes that stop an overbooking, at the price of time
 * @param needsNodes whether only more or larger nodes help much
 * @param runs how many configurations were run, the baseline included
 */
public record Advice(
    Summary baseline,
    List<String> refusals,
    List<Bottleneck> bottlenecks,
    Yardstick yardstick,
    List<Item> ranked,
    List<Item> alsoByNodes,
    List<Item> safeguards,
    boolean needsNodes,
    int runs) {

  /** One change and its run. {@code gain} is the share by which the yardstick fell. */
  public record Item(Proposal change, Summary summary, double gain) {}

  public List<Item> all() {
    return Stream.of(ranked, alsoByNodes, safeguards).flatMap(List::stream).toList();
  }

  /** Returns the gist in plain sentences. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    Endings.earlyEnd(baseline).ifPresent(findings::add);
    findings.addAll(refusals);
    findings.add(
        "As it is, the "
            + yardstick.name()
            + " is "
            + value(baseline)
            + bottlenecks.stream()
                .findFirst()
                .map(worst -> "; the largest cause of waiting is " + worst.title())
                .orElse("")
            + ".");
    if (needsNodes) {
      ranked.stream()
          .filter(item -> item.change.nodes().isEmpty())
          .findFirst()
          .ifPresent(
              item ->
                  findings.add(
                      "The best change on the same nodes is "
                          + item.change.text()
                          + ": "
                          + effect(item)));
      findings.add(
          "No setting helps much with the "
              + yardstick.name()
              + ": only more nodes, or larger ones, will. 'headroom plan' finds the"
              + " fewest that meet a target.");
    } else if (runs == 1) {
      findings.add("Its causes of waiting suggest no change to try.");
    } else if (ranked.isEmpty()) {
      findings.add(
          "None of the changes that its causes suggest helps by 1% or more ("
              + Words.count(runs, "run")
              + ").");
    } else {
      findings.add(
          "The best change of "
              + Words.count(runs - 1, "trial")
              + " is "
              + ranked.get(0).change.text()
              + ": "
              + effect(ranked.get(0)));
    }
    Observations.oversubscribedCpu(baseline).ifPresent(findings::add);
    return findings;
  }

  /** Returns what a change does to the yardstick and, if that is little, what else it gains. */
  public String effect(Item item) {
    String before = value(baseline);
    String after = value(item.summary);
    boolean measurable =
        Double.isFinite(yardstick.target().value(baseline)) && Double.isFinite(item.gain);
    String share =
        measurable
            ? " (" + Words.percent(Math.abs(item.gain)) + (item.gain < 0 ? " worse)" : " better)")
            : "";
    String move =
        before.equals(after) ? " stays " + before : " goes from " + before + " to " + after + share;
    double moreFinished =
        item.summary.cluster().value("finished") - baseline.cluster().value("finished");
    String finished =
        moreFinished == 0
            ? ""
            : ", and "
                + Units.formatNumber(Math.abs(moreFinished))
                + (moreFinished > 0 ? " more" : " fewer")
                + (Math.abs(moreFinished) == 1 ? " application finishes" : " applications finish");
    String aside =
        Yardstick.isNoise(item.gain)
            ? yardstick.sideGain(baseline, item.summary).map(gain -> " " + gain).orElse("")
            : "";
    return "the " + yardstick.name() + move + finished + "." + aside;
  }

  /** Returns what a change costs, and whom. */
  public List<String> sideEffects(Item item) {
    return Stream.concat(
            new SideEffects(baseline, item.summary).sentences().stream(),
            item.change.caution().stream())
        .toList();
  }

  private String value(Summary summary) {
    Target target = yardstick.target();
    return Double.isFinite(target.value(summary))
        ? target.format(target.value(summary))
        : "infinite";
  }
}
