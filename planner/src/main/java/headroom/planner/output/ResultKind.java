package headroom.planner.output;

/** The commands whose results can stand side by side in one folder. */
public enum ResultKind {
  /** Also a backtest, which is a run with one more table. */
  RUN,
  COMPARE,
  PLAN,
  ADVISE,
  MIGRATE
}
