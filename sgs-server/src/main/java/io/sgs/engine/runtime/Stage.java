package io.sgs.engine.runtime;

/** A part of the engine that works in short steps, never two at once. */
public interface Stage {
  /** What {@link #step} returns when only a signal can give it more to do. */
  long IDLE = Long.MAX_VALUE;

  /** Does a little work, and returns the nanoseconds until the next step is due: 0 if at once. */
  long step();
}
