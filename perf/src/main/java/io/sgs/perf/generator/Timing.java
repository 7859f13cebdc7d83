package io.sgs.perf.generator;

/** What generators time, in microseconds. */
public enum Timing {
  /** From when a message was due to its answer or delivery. */
  LATENCY,
  /** From when a login was due to its acceptance. */
  LOGIN,
  /** From when a paced message was due until the generator sent it. */
  SEND_DELAY
}
