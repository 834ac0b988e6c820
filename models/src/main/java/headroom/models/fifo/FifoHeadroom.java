package headroom.models.fifo;

import headroom.engine.events.Heartbeats;
import headroom.engine.nodes.Topology;
import headroom.models.apps.AppHeadroom;

/** Every application's headroom: what was free when a node with room last sent a heartbeat. */
final class FifoHeadroom {
  private final Topology topology;
  private final Heartbeats heartbeats;
  private long freeMb;

  /** The live applications whose masters use it. */
  private int readers;

  FifoHeadroom(Topology topology, Heartbeats heartbeats) {
    this.topology = topology;
    this.heartbeats = heartbeats;
  }

  AppHeadroom value() {
    return new AppHeadroom(freeMb, 0, false);
  }

  void countReaders(int change) {
    readers += change;
  }

  void update() {
    freeMb = Math.max(0, topology.freeMb());
  }

  /** Stops the skipping of heartbeats, since the next one of a node with room changes the value. */
  void freeSpaceChanged() {
    if (readers > 0) {
      heartbeats.demandChanged();
    }
  }
}
