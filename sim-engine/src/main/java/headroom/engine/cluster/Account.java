package headroom.engine.cluster;

import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import java.util.LinkedHashSet;
import java.util.Set;

/** The sums over one user's live applications in one queue, and over all partitions. */
public final class Account {
  private final String queue;
  private final String user;
  final Set<App> apps = new LinkedHashSet<>();
  final Tally used;
  final Tally pending;
  final Tally reserved;
  long writtenMb;
  long writtenMilliVcores;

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
    return used;
  }

  public Resources pending() {
    return pending;
  }

  public Resources reserved() {
    return reserved;
  }

  /** Returns the memory that the held containers asked for, before rounding. */
  public long writtenMb() {
    return writtenMb;
  }

  /** Returns the vcores that the held containers asked for, whatever was booked. */
  public long writtenMilliVcores() {
    return writtenMilliVcores;
  }

  void use(Request request, int sign) {
    used.add(request.size(), sign);
    writtenMb += sign * request.written().memoryMb();
    writtenMilliVcores += sign * request.written().milliVcores();
  }
}
