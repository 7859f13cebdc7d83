package io.sgs.engine.runtime;

/** The engine's source of time. */
public interface Clock {
  Clock SYSTEM =
      new Clock() {
        @Override
        public long nanoTime() {
          return System.nanoTime();
        }

        @Override
        public long wallMillis() {
          return System.currentTimeMillis();
        }
      };

  /** Monotonic. */
  long nanoTime();

  /** Milliseconds since the epoch. It may jump either way. */
  long wallMillis();

  /** Whether a debugger may pause game code, which then has no time limits. */
  default boolean isDebugged() {
    return false;
  }
}
