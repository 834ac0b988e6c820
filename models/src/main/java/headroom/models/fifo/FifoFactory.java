package headroom.models.fifo;

import headroom.models.yarn.YarnContext;
import headroom.models.yarn.YarnFactory;
import headroom.models.yarn.YarnScheduler;

/** Selected by {@code scheduler: fifo}. */
public final class FifoFactory extends YarnFactory {
  @Override
  public String name() {
    return "fifo";
  }

  @Override
  public boolean partitionsByLabel() {
    return false;
  }

  @Override
  protected YarnScheduler scheduler(YarnContext context) {
    return new FifoModel(context);
  }
}
