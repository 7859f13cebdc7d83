package io.sgs.engine.commit;

/**
 * Something that happens only once its transaction is durable, such as a message leaving.
 *
 * <p>Each kind of effect is a record. Effects run in commit order and never two at once, so every
 * player waits for each of them. An effect therefore never blocks, throws, logs or calls game code;
 * it hands such work to another thread.
 */
public interface Effect {
  void apply();

  /** The size of what it carries, which counts against the limit on one transaction. */
  default int payloadBytes() {
    return 0;
  }
}
