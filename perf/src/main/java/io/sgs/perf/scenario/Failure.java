package io.sgs.perf.scenario;

import java.util.Locale;

/** What {@link Failover} does to a cluster. A node that ends is replaced. */
public enum Failure {
  /** SIGKILL of a node. */
  KILL,
  /** A node stands still for a third of its lease. */
  PAUSE,
  /** A node stands still until its lease is taken, and then wakes. */
  FREEZE,
  /** A node sends its sessions away, and stops in good order. */
  DRAIN,
  /** A node stops in good order, with its sessions on it. */
  STOP,
  /** The database stops in good order, and starts again at once. */
  RESTART,
  /** The database crashes, and is away for longer than a lease. */
  CRASH,
  /** A node is killed while the database is down. */
  BOTH;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
