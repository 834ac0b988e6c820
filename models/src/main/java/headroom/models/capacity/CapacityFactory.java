package headroom.models.capacity;

import headroom.models.yarn.YarnContext;
import headroom.models.yarn.YarnFactory;
import headroom.models.yarn.YarnScheduler;

/** Selected by {@code scheduler: capacity}. */
public final class CapacityFactory extends YarnFactory {
  @Override
  public String name() {
    return "capacity";
  }

  @Override
  public boolean partitionsByLabel() {
    return true;
  }

  @Override
  protected YarnScheduler scheduler(YarnContext context) {
    return new CapacityModel(context);
  }
}
