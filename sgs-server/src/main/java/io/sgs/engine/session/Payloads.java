package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;

/** Copies what games send, and wraps what they receive. */
public final class Payloads {
  /** What fits a frame beside the longest channel id. */
  public static final int MAX_BYTES = 65_524;

  private Payloads() {}

  public static byte[] copyOf(ByteBuffer message) {
    int length = requireNonNull(message, "message").remaining();
    if (length > MAX_BYTES) {
      throw new IllegalArgumentException(
          "A message of %d bytes is over the limit of %d. Send it in parts."
              .formatted(length, MAX_BYTES));
    }
    byte[] payload = new byte[length];
    message.get(message.position(), payload);
    return payload;
  }

  public static ByteBuffer readOnly(byte[] payload) {
    return ByteBuffer.wrap(payload).asReadOnlyBuffer();
  }
}
