package headroom.models.mesos.config;

/** How a framework of plain tasks answers offers. */
public record TaskOptions(int perOffer, long refuseMs) {
  public static TaskOptions read(Conf conf) {
    return new TaskOptions(
        conf.count(ConfKey.PER_OFFER, 1, Conf.UNBOUNDED),
        conf.refusalMs(ConfKey.REFUSE_SECONDS, Conf.DEFAULT_REFUSAL_MS));
  }
}
