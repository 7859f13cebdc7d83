package io.sgs.engine.commit;

/** The workers serve these in turn, so that a flood of one kind leaves room for the others. */
public enum EventKind {
  MESSAGE,
  TASK,
  /** A login, a disconnect, or a change of a session's link. */
  SESSION,
  /** A new build's start-up, which runs while all other kinds are held. */
  RELOAD
}
