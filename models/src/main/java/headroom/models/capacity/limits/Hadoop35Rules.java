package headroom.models.capacity.limits;

/** The limits of Hadoop 3.5, which are the defaults of {@link LimitRules}. */
public final class Hadoop35Rules implements LimitRules {
  @Override
  public String name() {
    return "hadoop-3.5";
  }
}
