package io.sgs.app;

/** What a periodic task does about runs whose time has passed. */
public enum MissedRuns {
  /** Runs them all, back to back. */
  CATCH_UP,
  /** Runs once, and goes on at its next slot in the future. */
  SKIP
}
