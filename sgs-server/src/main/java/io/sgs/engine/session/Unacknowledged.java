package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one client may not have yet: its own messages, and its place in the broadcasts of each of
 * its channels. Its session's lock guards it.
 */
final class Unacknowledged {
  static final long NONE = Long.MAX_VALUE;

  private final DeliveryLog log;
  private @Nullable ArrayDeque<LoggedMessage> own; // It is in order, and null while it is empty.
  private List<BroadcastHistory.Cursor> cursors = List.of();
  private long ownBytes;
  private long acknowledged;
  private long firstAbandoned = NONE;

  Unacknowledged(DeliveryLog log) {
    this.log = log;
  }

  /** Returns false, having kept nothing, once it is abandoned. */
  boolean add(LoggedMessage message) {
    if (firstAbandoned != NONE) {
      return false;
    }
    if (own == null) {
      own = new ArrayDeque<>(4);
    }
    own.addLast(message);
    if (!message.isRecovered()) {
      ownBytes += message.heapBytes();
      log.hold(message.hold());
    }
    return true;
  }

  /** Adds messages, oldest first, that may be older than some that it has. */
  void merge(Iterable<LoggedMessage> messages) {
    var later = new ArrayDeque<LoggedMessage>();
    for (LoggedMessage message : messages) {
      while (own != null && !own.isEmpty() && own.getLast().position() > message.position()) {
        later.addFirst(own.removeLast());
      }
      while (!later.isEmpty() && later.getFirst().position() < message.position()) {
        requireNonNull(own).addLast(later.removeFirst());
      }
      add(message);
    }
    if (own != null) {
      own.addAll(later);
    }
  }

  void subscribe(BroadcastHistory history) {
    if (firstAbandoned == NONE) {
      cursors = cursors.isEmpty() ? new ArrayList<>(1) : cursors;
      cursors.add(history.newCursor());
    }
  }

  /** If {@code keep} is set, the broadcasts that the client may lack become its own messages. */
  void unsubscribe(BroadcastHistory history, boolean keep) {
    for (int i = 0; i < cursors.size(); i++) {
      if (cursors.get(i).history() == history) {
        BroadcastHistory.Cursor cursor = cursors.remove(i);
        if (keep) {
          merge(cursor.messages());
        }
        cursor.close();
        return;
      }
    }
  }

  List<BroadcastHistory.Cursor> cursors() {
    return cursors;
  }

  void acknowledge(long position) {
    acknowledged = Math.max(acknowledged, position);
    long freed = 0;
    while (own != null && own.getFirst().position() <= position) {
      LoggedMessage message = own.removeFirst();
      if (!message.isRecovered()) {
        ownBytes -= message.heapBytes();
        freed += message.letGo();
      }
      if (own.isEmpty()) {
        own = null;
      }
    }
    log.hold(-freed);
    cursors.forEach(cursor -> cursor.acknowledge(position));
  }

  /**
   * Frees the messages, but goes on reporting the oldest position: until the session's end is
   * durable, a crash brings it back, and they must then still be in the log.
   */
  void abandon() {
    firstAbandoned = Math.min(log.dispatched() + 1, oldestPosition());
    cursors.forEach(BroadcastHistory.Cursor::close);
    cursors = List.of();
    acknowledge(NONE);
  }

  /**
   * Whether a client can have had {@code since} messages after {@code position}, none of them
   * beyond {@code ceiling}, and all the rest are still here.
   */
  boolean continuesFrom(long position, int since, long ceiling) {
    if (position < acknowledged || position > ceiling || since < 0) {
      return false;
    }
    Stream<LoggedMessage> between =
        since == 0
            ? Stream.empty()
            : unordered().stream()
                .filter(message -> message.position() > position && message.position() <= ceiling);
    return between.limit(since).count() == since;
  }

  /** All the messages, oldest first. */
  List<LoggedMessage> all() {
    List<LoggedMessage> all = unordered();
    all.sort(Comparator.comparingLong(LoggedMessage::position));
    return all;
  }

  private List<LoggedMessage> unordered() {
    var all = new ArrayList<LoggedMessage>(own == null ? List.of() : own);
    cursors.forEach(cursor -> all.addAll(cursor.messages()));
    return all;
  }

  long oldestPosition() {
    LoggedMessage oldest = oldest();
    return oldest == null ? firstAbandoned : oldest.position();
  }

  long ageNanos(long nowNanos) {
    LoggedMessage oldest = oldest();
    return oldest == null ? 0 : nowNanos - oldest.madeNanos();
  }

  private @Nullable LoggedMessage oldest() {
    LoggedMessage oldest = own == null ? null : own.getFirst();
    for (BroadcastHistory.Cursor cursor : cursors) {
      LoggedMessage first = cursor.first();
      if (first != null && (oldest == null || first.position() < oldest.position())) {
        oldest = first;
      }
    }
    return oldest;
  }

  /** Leaves out what was recovered, as the budget does: the client may have most of it. */
  long bytes() {
    long bytes = ownBytes;
    for (BroadcastHistory.Cursor cursor : cursors) {
      bytes += cursor.bytes();
    }
    return bytes;
  }
}
