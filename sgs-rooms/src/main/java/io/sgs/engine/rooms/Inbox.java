package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.app.ObjectIOException;
import io.sgs.engine.boot.Peers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The messages that have reached one run of a room, and that it has not handled. Effects deliver
 * them, and the thread that has the run takes them.
 */
final class Inbox {
  /** A long backlog is spread over several ticks, and saved early so that its queue has room. */
  static final int MESSAGES_PER_TICK = 1000;

  /** This node learns of another's reload within two renewals of their leases. */
  private static final long WAIT_FOR_NEWER_BUILD_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final HostedRooms rooms;

  @GuardedBy("this")
  private final ArrayDeque<byte[]> waiting;

  @GuardedBy("this")
  private long nextNumber;

  // The thread that has the run owns these.
  private long handled;
  private @Nullable Long unreadableSinceNanos;

  private volatile boolean needsNewerBuild;

  Inbox(HostedRooms rooms, long firstNumber, List<byte[]> stored) {
    this.rooms = rooms;
    this.waiting = new ArrayDeque<>(stored);
    this.handled = firstNumber;
    this.nextNumber = firstNumber + stored.size();
  }

  /** Ignores a message that the load has read already. */
  synchronized void deliver(long number, byte[] message) {
    if (number == nextNumber) {
      waiting.addLast(message);
      nextNumber++;
    }
  }

  /** The number of the first message that has not been taken. */
  long handled() {
    return handled;
  }

  /** Whether the next message is one that only another node's build may be able to read. */
  boolean needsNewerBuild() {
    return needsNewerBuild;
  }

  /** A message that follows the order to close stays unhandled, and goes back to the game. */
  List<RoomMessage> take(Function<byte[], Object> reader) {
    List<RoomMessage> messages = List.of();
    for (byte[] next; messages.size() < MESSAGES_PER_TICK && (next = first()) != null; ) {
      RoomMessage message = readOrWait(reader, next);
      if (message == null) {
        break;
      }
      removeFirst();
      messages = messages.isEmpty() ? new ArrayList<>() : messages;
      messages.add(message);
      if (message instanceof RoomMessage.Close) {
        break;
      }
    }
    return messages;
  }

  /**
   * Returns null if a newer build may have sent the message. Failing on that would close the room
   * in the middle of a deploy, so the room moves to a node of that build, and handles it there.
   */
  private @Nullable RoomMessage readOrWait(Function<byte[], Object> reader, byte[] message) {
    try {
      var read = (RoomMessage) reader.apply(message);
      unreadableSinceNanos = null;
      return read;
    } catch (ObjectIOException unreadable) {
      long nowNanos = rooms.parts.platform().nanoTime();
      unreadableSinceNanos = requireNonNullElse(unreadableSinceNanos, nowNanos);
      if (rooms.placement.hasNewerBuild()) {
        needsNewerBuild = true;
      } else if (rooms.parts.peers() == Peers.NONE
          || nowNanos - unreadableSinceNanos > WAIT_FOR_NEWER_BUILD_NANOS) {
        throw unreadable;
      }
      return null;
    }
  }

  private synchronized byte @Nullable [] first() {
    return waiting.peekFirst();
  }

  private synchronized void removeFirst() {
    waiting.removeFirst();
    handled++;
  }
}
