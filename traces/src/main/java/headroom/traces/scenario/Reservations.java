package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Units;
import headroom.engine.spec.ReservationSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.Block;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a scenario's {@code reservations}. */
final class Reservations {
  static final List<String> KEYS =
      List.of("id", "queue", "memory", "vcores", "resources", "start", "end");

  private Reservations() {}

  static List<ReservationSpec> read(Block scenario) {
    Map<String, ReservationSpec> byId = new LinkedHashMap<>();
    for (SettingTree item : scenario.items("reservations")) {
      ReservationSpec reservation = reservation(new Block(item, "a reservation", KEYS));
      ReservationSpec earlier = byId.put(reservation.id(), reservation);
      if (earlier != null) {
        throw new InputException(
            item.location(),
            "the reservation '" + earlier.id() + "' is already at " + earlier.location(),
            "give each reservation an id of its own");
      }
    }
    return List.copyOf(byId.values());
  }

  private static ReservationSpec reservation(Block block) {
    long startMs = Amounts.timeMs(block.get("start"));
    long endMs = Amounts.timeMs(block.get("end"));
    if (endMs <= startMs) {
      throw block
          .get("end")
          .invalid(
              "is not later than start (" + Units.formatMs(startMs) + ")",
              "let the reservation end after it starts");
    }
    return new ReservationSpec(
        block.get("id").value(),
        block.get("queue").value(),
        Amounts.size(block),
        startMs,
        endMs,
        block.location());
  }
}
