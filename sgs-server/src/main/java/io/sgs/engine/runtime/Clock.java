package io.sgs.engine.runtime;

/** The engine's source of time. */
public interface Clock {
  /** Monotonic. */
  long nanoTime();

  /** Milliseconds since the epoch. It may jump either way. */
  long wallMillis();
}
