package io.sgs.engine.net;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/**
 * The settings of a {@link NetServer}.
 *
 * @param threads the number of event loops
 * @param readBufferBytes how much one read takes from a socket; it does not limit a message's size
 * @param partialFrameBudgetBytes the memory, server-wide, for input that is not yet handed in
 * @param deadPeerTimeout how soon a peer that vanished is noticed; under 8 s counts as 8 s
 * @param maxConnections the sockets that may be open; more are told that the server is full
 */
public record NetOptions(
    TransportType transport,
    int threads,
    int readBufferBytes,
    Duration loginTimeout,
    Duration partialFrameTimeout,
    long partialFrameBudgetBytes,
    Duration deadPeerTimeout,
    int maxConnections) {

  public NetOptions {
    requireNonNull(transport, "transport");
    requirePositive("threads", threads);
    requirePositive("readBufferBytes", readBufferBytes);
    requirePositive("loginTimeout", loginTimeout.toMillis());
    requirePositive("partialFrameTimeout", partialFrameTimeout.toMillis());
    requirePositive("partialFrameBudgetBytes", partialFrameBudgetBytes);
    requirePositive("deadPeerTimeout", deadPeerTimeout.toMillis());
    requirePositive("maxConnections", maxConnections);
  }

  private static void requirePositive(String name, long value) {
    if (value <= 0) {
      throw new IllegalArgumentException(name + " is " + value + ", but must be positive.");
    }
  }
}
