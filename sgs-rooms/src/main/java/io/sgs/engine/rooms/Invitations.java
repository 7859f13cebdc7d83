package io.sgs.engine.rooms;

import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;

/**
 * Calls players on other nodes to the rooms that run here. Thread-safe.
 *
 * <p>A client is sent to a room's node only at that node's invitation. A node that has died passes
 * for alive until its lease runs out, and clients that were sent to it would bounce back all that
 * time. But it invites nobody, and the node that takes its rooms over does.
 */
final class Invitations {
  private static final int TRIES_BEFORE_SLOWING = 5;
  private static final long SLOW_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final long WHILE_DRAINING_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final HostedRooms rooms;

  /** How often each player has been invited, since they last arrived or a minute passed without. */
  private final ConcurrentMap<String, Integer> tries;

  Invitations(HostedRooms rooms) {
    this.rooms = rooms;
    this.tries =
        CacheBuilder.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(1))
            .ticker(
                new com.google.common.base.Ticker() {
                  @Override
                  public long read() {
                    return rooms.parts.platform().nanoTime();
                  }
                })
            .<String, Integer>build()
            .asMap();
  }

  void answer(Notice.Waiting waiting) {
    if (tries.merge(waiting.player(), 1, Integer::sum) <= TRIES_BEFORE_SLOWING) {
      invite(waiting);
    } else {
      rooms.tell(
          waiting.node(), new Notice.Missed(waiting.room(), rooms.parts.node(), waiting.player()));
      inviteAfter(SLOW_NANOS, waiting);
    }
  }

  void arrived(String player) {
    tries.remove(player);
  }

  /** The next node of a room that has left calls its players itself. */
  private void invite(Notice.Waiting waiting) {
    if (rooms.find(waiting.room()) == null || rooms.isStopping()) {
      return;
    }
    if (rooms.parts.peers().isDraining()) {
      // This node would turn the client away, unless the drain is called off.
      inviteAfter(WHILE_DRAINING_NANOS, waiting);
    } else {
      rooms.tell(
          waiting.node(), new Notice.Invited(waiting.room(), rooms.parts.node(), waiting.player()));
    }
  }

  private void inviteAfter(long delayNanos, Notice.Waiting waiting) {
    rooms.parts.scheduler().alarms().after(delayNanos, () -> invite(waiting));
  }
}
