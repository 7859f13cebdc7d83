package io.sgs.protocol;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * The way to a client whose session outlives its links. Such a client counts the reliable messages,
 * joins and leaves that it gets, so it must be able to tell them from unreliable ones.
 *
 * <p>The engine calls {@link #accepted} in place of {@link #loginAccepted}, and {@link #ended} in
 * place of {@link #disconnected}. A link that closes in any other way leaves its session waiting.
 */
public interface ResumableLink extends SessionLink {
  /** The login succeeded. The session waits for {@code grace} whenever it has no link. */
  void accepted(byte[] key, Duration grace);

  /**
   * The session goes on over this link. The client sends again all its reliable messages after the
   * first {@code handled}, and uses {@code key} next time.
   */
  void resumed(byte[] key, long handled);

  /**
   * Names the place that the client has reached once it has all that was written before this, and
   * says how many of its reliable messages are handled and durable.
   */
  void progress(long position, long handled);

  /**
   * The session is over, or cannot be resumed, and the client must log in afresh. Tells it so,
   * flushes, and closes within a second.
   */
  void ended(String reason);

  /**
   * Names, best first, other nodes at which the client can resume if this one fails. The list
   * replaces any earlier one, and its addresses are unresolved.
   */
  default void otherNodes(List<InetSocketAddress> nodes) {}

  /**
   * This node is draining, and the session goes on elsewhere: at one of {@code nodes}, or if there
   * are none, wherever a balancer leads. It may answer a request to resume. Closes within a second.
   */
  default void moveTo(List<InetSocketAddress> nodes) {
    abort();
  }
}
