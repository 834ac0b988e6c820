package headroom.engine.cluster;

import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sums over one user's live applications in one queue, and over all partitions. */
public final class Account {
  private final String queue;
  private final String user;
  final Set<App> apps = new LinkedHashSet<>();
  final Tally reserved;
  private final Tally used;
  private final Tally pending;
  private long writtenMb;
  private long writtenMilliVcores;

  /** The lots that have changed since the sums were last read, as a stack. */
  private @Nullable Lot lastUnposted;

  Account(String queue, String user, int types) {
    this.queue = queue;
    this.user = user;
    used = new Tally(types);
    pending = new Tally(types);
    reserved = new Tally(types);
  }

  public String queue() {
    return queue;
  }

  public String user() {
    return user;
  }

  public int liveApps() {
    return apps.size();
  }

  /** Returns the live application that was admitted first. */
  public App firstApp() {
    return apps.iterator().next();
  }

  public Resources used() {
    collect();
    return used;
  }

  public Resources pending() {
    collect();
    return pending;
  }

  public Resources reserved() {
    return reserved;
  }

  /** Returns the memory that the held containers asked for, before rounding. */
  public long writtenMb() {
    collect();
    return writtenMb;
  }

  /** Returns the vcores that the held containers asked for, whatever was booked. */
  public long writtenMilliVcores() {
    collect();
    return writtenMilliVcores;
  }

  void awaitPosting(Lot lot) {
    lot.nextUnposted = lastUnposted;
    lastUnposted = lot;
  }

  /** Brings the sums, and the usage of its applications, up to date. */
  void collect() {
    while (lastUnposted != null) {
      Lot lot = lastUnposted;
      lastUnposted = lot.nextUnposted;
      lot.nextUnposted = null;
      lot.post(this);
    }
  }

  void book(Request request, int heldChange, int unmetChange) {
    used.add(request.size(), heldChange);
    pending.add(request.size(), unmetChange);
    writtenMb += heldChange * request.written().memoryMb();
    writtenMilliVcores += heldChange * request.written().milliVcores();
  }
}
