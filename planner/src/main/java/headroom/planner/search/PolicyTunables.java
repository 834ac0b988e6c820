package headroom.planner.search;

import headroom.engine.scaling.Autoscaling;
import headroom.engine.scaling.ManagedLimits;
import headroom.engine.scaling.PolicyValue;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.Source;
import headroom.reports.stats.Summary;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;

/** The values of a scenario's autoscaling policies, each with round values to move along. */
final class PolicyTunables extends Tunables {
  private static final double[] FRACTIONS = {0, 0.05, 0.1, 0.25, 0.5, 0.75, 1};
  private static final double[] SECONDS = {0, 120, 300, 600, 1200, 1800, 3600, 7200};
  private static final double[] SMALL_COUNTS = {0, 1, 2, 3, 4};
  private static final double[] MULTIPLES = {0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1.25, 1.5, 2, 3, 4};

  private final Map<String, Double> inForce = new LinkedHashMap<>();

  PolicyTunables(Scenario scenario, Summary run) {
    super(scenario, run);
    double peakNodes = run.cluster().value("peak_nodes");
    for (Autoscaling entry : scenario.autoscaling()) {
      // Managed limits may count in vcores or in a fleet's units.
      double peak = entry.policy() instanceof ManagedLimits ? Double.POSITIVE_INFINITY : peakNodes;
      entry.values().forEach(value -> add(value, peak));
    }
  }

  /** A minimum follows its maximum down, and a maximum its minimum up. */
  @Override
  void complete(Map<String, String> change) {
    for (String most : inForce.keySet()) {
      String least = most.replaceFirst("\\.([Mm])ax(\\w+)$", ".$1in$2");
      if (inForce.containsKey(least) && value(change, least) > value(change, most)) {
        if (change.containsKey(most)) {
          change.put(least, text(value(change, most)));
        } else {
          change.put(most, text(value(change, least)));
        }
      }
    }
  }

  private double value(Map<String, String> change, String key) {
    String changed = change.get(key);
    return changed == null ? Objects.requireNonNull(inForce.get(key)) : Double.parseDouble(changed);
  }

  private void add(PolicyValue value, double peakNodes) {
    inForce.put(value.key(), value.value());
    List<String> values =
        candidates(value, peakNodes)
            .filter(each -> each >= value.least() && each <= value.most())
            .sorted()
            .mapToObj(PolicyTunables::text)
            .distinct()
            .toList();
    // EMR's metrics come every 300 s, whatever the period.
    if (!values.isEmpty() && !value.key().endsWith(".Period")) {
      add(
          SettingKind.SCALING,
          "",
          value.key(),
          new Source(value.key(), text(value.value()), null),
          values);
    }
  }

  private static DoubleStream candidates(PolicyValue value, double peakNodes) {
    double now = value.value();
    return switch (value.unit()) {
      case SECONDS -> DoubleStream.of(SECONDS);
      case REAL ->
          value.most() <= 1 || now == 0
              ? DoubleStream.of(FRACTIONS)
              : multiples(now).map(each -> Math.rint(100 * each) / 100);
      // Between the peak and a bound that was never reached, all values are alike.
      case NODES ->
          now > peakNodes
              ? counts(peakNodes).filter(each -> each < peakNodes)
              : counts(Math.max(now, SMALL_COUNTS.length - 1));
      // A step keeps its sign, so that a rule that adds nodes does not come to remove them.
      case WHOLE ->
          value.least() < 0
              ? counts(Math.abs(now)).filter(each -> each > 0).map(each -> Math.copySign(each, now))
              : counts(now);
    };
  }

  private static DoubleStream counts(double around) {
    return DoubleStream.concat(DoubleStream.of(SMALL_COUNTS), multiples(around).map(Math::rint));
  }

  private static DoubleStream multiples(double value) {
    return DoubleStream.of(MULTIPLES).map(factor -> factor * value);
  }

  private static String text(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
