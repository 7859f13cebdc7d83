package io.sgs.perf.scenario;

/** What the durable world does while rooms are measured. */
public enum Beside {
  NOTHING,
  /** The scenario {@code transfer} runs at half of the rate that it reaches without rooms. */
  TRANSFER,
  /** The scenario {@code update} runs in the same way. */
  UPDATE,
  /** The store's syncs are held for a second at a time, and a few bystanders transfer. */
  STALL
}
