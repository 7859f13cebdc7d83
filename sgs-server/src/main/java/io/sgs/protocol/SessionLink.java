package io.sgs.protocol;

import io.sgs.app.Delivery;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The way to one client, implemented by a protocol. The engine calls it on {@link #executor} only,
 * and no method may block. Payload arrays are borrowed, may be shared with other links, and never
 * change.
 *
 * <p>The engine keeps the session's outbox. It writes only while {@link #isWritable}, and ends each
 * run of writes with {@link #flush}.
 */
public interface SessionLink {
  /**
   * Runs tasks one at a time, in order. It is the same object for all links that share a thread,
   * such as their event loop.
   */
  Executor executor();

  @Nullable InetSocketAddress remoteAddress();

  default Set<Delivery> supportedDeliveries() {
    return Set.of(Delivery.RELIABLE);
  }

  void loginAccepted();

  /** Tells the client, flushes, and closes within a second. */
  void loginRefused(String reason);

  void message(byte[] payload, Delivery delivery);

  void joined(ChannelInfo channel);

  void left(ChannelInfo channel);

  void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery);

  /** Confirms a logout, flushes, and closes within a second. */
  void loggedOut();

  /**
   * Ends the session from the server's side: gives the reason if the protocol can, flushes, and
   * closes within a second.
   */
  void disconnected(@Nullable String reason);

  /** Closes at once, discarding whatever is unsent. */
  void abort();

  void flush();

  /**
   * False while the client has not taken what was flushed. {@link SessionInput#writable} must
   * follow when it has.
   */
  boolean isWritable();

  /** The memory that this link holds for bytes which its client has not taken. */
  long unsentBytes();

  /** The session's inbox is full: hand in no more messages, already buffered ones included. */
  void pauseReading();

  void resumeReading();
}
