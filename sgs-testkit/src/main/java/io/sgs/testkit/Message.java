package io.sgs.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What a {@link TestPlayer} received. */
public final class Message {
  private final @Nullable String channel;
  private final byte[] payload;

  Message(@Nullable String channel, byte[] payload) {
    this.channel = channel;
    this.payload = payload;
  }

  /** The channel that it came on, or null if it was sent to the session. */
  public @Nullable String channel() {
    return channel;
  }

  /** A new read-only buffer that holds just the payload. */
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(payload).asReadOnlyBuffer();
  }

  /** The payload, read as UTF-8. */
  public String text() {
    return new String(payload, UTF_8);
  }

  @Override
  public String toString() {
    return channel == null ? text() : channel + ": " + text();
  }
}
