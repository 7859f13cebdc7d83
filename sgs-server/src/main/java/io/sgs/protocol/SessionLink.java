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

  /** Where the client is, or null if it does not come over a network. */
  @Nullable InetSocketAddress remoteAddress();

  /** The guarantees that the link can give. Sends that none of them satisfies never reach it. */
  default Set<Delivery> supportedDeliveries() {
    return Set.of(Delivery.RELIABLE);
  }

  /** Tells the client that it is in. No message or join comes before this. */
  void loginAccepted();

  /** Tells the client, flushes, and closes within a second. */
  void loginRefused(String reason);

  /**
   * As {@link #loginRefused}, when this node is draining and another would take the login.
   *
   * @param node the other's port of this same kind, unresolved
   */
  default void loginRedirected(InetSocketAddress node) {
    loginRefused("The server is stopping.");
  }

  /** Writes a message to the session. */
  void message(byte[] payload, Delivery delivery);

  /** Tells the client that it is in a channel, before any of that channel's messages. */
  void joined(ChannelInfo channel);

  /** Tells the client that it is out of a channel, after the last of that channel's messages. */
  void left(ChannelInfo channel);

  /** Writes a message of a channel that the client is in. */
  void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery);

  /**
   * Writes a packet of a room, which a resumable client does not count. It is called only after
   * {@link SessionInput#roomPacket}.
   */
  default void roomPacket(byte[] packet) {}

  /** Confirms a logout, flushes, and closes within a second. */
  void loggedOut();

  /**
   * Ends the session from the server's side: gives the reason if the protocol can, flushes, and
   * closes within a second.
   */
  void disconnected(@Nullable String reason);

  /** Closes at once, discarding whatever is unsent. */
  void abort();

  /** Sends on what has been written. */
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

  /** Ends a {@link #pauseReading}. */
  void resumeReading();
}
