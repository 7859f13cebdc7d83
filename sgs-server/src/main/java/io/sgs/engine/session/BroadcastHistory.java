package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The broadcasts of one channel that some resumable member has not acknowledged. Each member has
 * only a {@link Cursor} into this list, so keeping a broadcast takes no memory for each member.
 * Thread-safe.
 */
final class BroadcastHistory {
  private static final int NODE_BYTES = 40;

  private static final class Node {
    final long position;
    final long totalBytes; // This counts all broadcasts up to and including this one.
    @Nullable LoggedMessage message; // It is let go once every member has it.
    @Nullable Node next;
    int cursors;

    Node(long position, long totalBytes, @Nullable LoggedMessage message) {
      this.position = position;
      this.totalBytes = totalBytes;
      this.message = message;
    }
  }

  private final LiveChannel channel;
  private final DeliveryLog log;

  /** The last broadcast that all members have acknowledged. */
  @GuardedBy("this")
  private Node oldest;

  @GuardedBy("this")
  private Node newest;

  /** Whether the sweep watches every member. See {@link ResumableSessions#watched}. */
  @GuardedBy("this")
  private boolean allWatched;

  BroadcastHistory(LiveChannel channel, DeliveryLog log) {
    this.channel = channel;
    this.log = log;
    this.oldest = new Node(0, 0, null);
    this.newest = oldest;
  }

  /** Returns whether the caller must now have all members watched. */
  synchronized boolean add(LoggedMessage message) {
    newest.next = new Node(message.position(), newest.totalBytes + message.heapBytes(), message);
    newest = newest.next;
    log.hold(NODE_BYTES + message.hold());
    trim();
    boolean wasWatched = allWatched;
    allWatched = true;
    return !wasWatched;
  }

  /** A new member has nothing to acknowledge of what came before it. */
  synchronized Cursor newCursor() {
    newest.cursors++;
    return new Cursor(newest);
  }

  @GuardedBy("this")
  private void trim() {
    while (oldest.cursors == 0 && oldest.next != null) {
      Node passed = oldest;
      oldest = oldest.next;
      passed.next = null; // A dead node in the old generation would keep all later ones alive.
      log.hold(-NODE_BYTES - requireNonNull(oldest.message).letGo());
      oldest.message = null;
    }
  }

  /** How far one member has acknowledged. */
  final class Cursor {
    @GuardedBy("BroadcastHistory.this")
    private Node acknowledged;

    private Cursor(Node start) {
      acknowledged = start;
    }

    BroadcastHistory history() {
      return BroadcastHistory.this;
    }

    LiveChannel channel() {
      return channel;
    }

    void acknowledge(long position) {
      synchronized (BroadcastHistory.this) {
        acknowledged.cursors--;
        while (acknowledged.next != null && acknowledged.next.position <= position) {
          acknowledged = acknowledged.next;
        }
        acknowledged.cursors++;
        trim();
      }
    }

    /** The oldest broadcast that the member has not acknowledged, if there is one. */
    @Nullable LoggedMessage first() {
      synchronized (BroadcastHistory.this) {
        return acknowledged.next == null ? null : acknowledged.next.message;
      }
    }

    long bytes() {
      synchronized (BroadcastHistory.this) {
        return newest.totalBytes - acknowledged.totalBytes;
      }
    }

    /** The broadcasts that the member has not acknowledged, oldest first. */
    List<LoggedMessage> messages() {
      var messages = new ArrayList<LoggedMessage>();
      synchronized (BroadcastHistory.this) {
        for (Node node = acknowledged.next; node != null; node = node.next) {
          messages.add(requireNonNull(node.message));
        }
      }
      return messages;
    }

    /** Has the next broadcast make sure that this member is watched. */
    void watchAtNextBroadcast() {
      synchronized (BroadcastHistory.this) {
        allWatched = false;
      }
    }

    void close() {
      synchronized (BroadcastHistory.this) {
        acknowledged.cursors--;
        trim();
      }
    }
  }
}
