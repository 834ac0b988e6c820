package headroom.engine.api;

/** Something that a scenario or a flag selects by name, and that a plug-in can supply. */
@Api
public interface Named {
  /** Returns the name that selects it. */
  String name();
}
