package io.sgs.perf.baseline;

/** A running baseline server. It ends with its process. */
public interface Baseline {
  int port();

  int sessionCount();
}
