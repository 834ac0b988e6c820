package headroom.models.apps.mapreduce;

import headroom.engine.resources.Resources;
import headroom.engine.spec.Size;
import headroom.models.apps.AppHeadroom;

/**
 * How a job divides its resources between maps and reduces in one heartbeat. It counts containers
 * at the size that the job asks for, before YARN rounds them up, as Hadoop's master does.
 */
final class ReduceRamp {
  private final MapReduceSettings settings;
  private final boolean countsVcores;
  private final Resources map;
  private final Resources reduce;
  private final Resources headroom;

  /** The headroom and what the job's tasks hold. */
  private final Resources total;

  private final int heldMaps;
  private final int heldReduces;

  ReduceRamp(MapReduceSettings settings, AppHeadroom told, int heldMaps, int heldReduces) {
    this.settings = settings;
    this.heldMaps = heldMaps;
    this.heldReduces = heldReduces;
    countsVcores = told.countsVcores();
    map = resources(settings.mapSize());
    reduce = resources(settings.reduceSize());
    headroom = Resources.of(told.memoryMb(), told.vcores());
    total = headroom.plus(map.times(heldMaps)).plus(reduce.times(heldReduces));
  }

  /**
   * Returns how many more reduces to ask for while maps wait; if negative, how many fewer. Mirrors
   * {@code RMContainerAllocator.scheduleReduces}.
   */
  long change(float finishedShareOfMaps, int waitingMaps, int askedReduces) {
    Resources forReduces = share(total, Math.min(finishedShareOfMaps, settings.rampUpLimit()));
    long maps = (long) waitingMaps + heldMaps;
    if (fitting(map, total.minus(forReduces)) >= maps) {
      forReduces = total.minus(map.times(maps));
    }
    return fitting(reduce, forReduces.minus(reduce.times((long) askedReduces + heldReduces)));
  }

  /** Returns whether a map fits in what the reduces that are asked for leave of the headroom. */
  boolean hasRoomForMap(int askedReduces) {
    return fitting(map, headroom.minus(reduce.times(askedReduces))) > 0;
  }

  /** Returns how many reduces to kill for some maps. Mirrors {@code preemptReducer}. */
  long victims(int maps) {
    long allowed = reducesToFree(share(total, settings.preemptionLimit()));
    return Math.min(Math.max(reducesToFree(map), allowed), reducesToFree(map.times(maps)));
  }

  private long reducesToFree(Resources amount) {
    long byMemory = ceilDiv(amount.memoryMb(), reduce.memoryMb());
    return countsVcores ? Math.max(byMemory, ceilDiv(amount.vcores(), reduce.vcores())) : byMemory;
  }

  private long fitting(Resources size, Resources room) {
    long byMemory = quotient(room.memoryMb(), size.memoryMb());
    return countsVcores ? Math.min(byMemory, quotient(room.vcores(), size.vcores())) : byMemory;
  }

  /** It rounds toward 0, so a lack of less than one reduce withdraws none. */
  private static long quotient(long room, long size) {
    return size == 0 ? Integer.MAX_VALUE : room / size;
  }

  private static long ceilDiv(long amount, long size) {
    return size == 0 ? 0 : (amount + size - 1) / size;
  }

  private static Resources share(Resources amount, double part) {
    return amount.combine(amount, (value, unused) -> (long) ((double) value * part));
  }

  private static Resources resources(Size size) {
    return Resources.of(size.memoryMb(), ceilDiv(size.milliVcores(), Size.MILLI));
  }
}
