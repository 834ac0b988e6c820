package headroom.models.fair;

import headroom.models.yarn.YarnContext;
import headroom.models.yarn.YarnFactory;
import headroom.models.yarn.YarnScheduler;

/** Selected by {@code scheduler: fair}. */
public final class FairFactory extends YarnFactory {
  @Override
  public String name() {
    return "fair";
  }

  @Override
  public boolean partitionsByLabel() {
    return false;
  }

  @Override
  protected YarnScheduler scheduler(YarnContext context) {
    return new FairModel(context);
  }
}
