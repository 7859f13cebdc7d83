package io.sgs.engine.delivery;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one client may not have yet, oldest first. Its session's lock guards it. */
public final class Unacknowledged {
  public static final long NONE = Long.MAX_VALUE;

  private final DeliveryLog log;
  private @Nullable ArrayDeque<Logged> messages; // null while there are none
  private long bytes;
  private long acknowledged;
  private boolean abandoned;
  private long firstAbandoned = NONE;

  public Unacknowledged(DeliveryLog log) {
    this.log = log;
  }

  /** Returns false, having kept nothing, once it is abandoned. */
  public boolean add(Logged message) {
    if (abandoned) {
      firstAbandoned = Math.min(firstAbandoned, message.position());
      return false;
    }
    if (messages == null) {
      messages = new ArrayDeque<>(4);
    }
    messages.addLast(message);
    if (!message.isRecovered()) {
      bytes += message.heapBytes();
      log.hold(message.hold());
    }
    return true;
  }

  /** Puts recovered messages, oldest first, before those that it has. */
  public void addEarlier(Iterable<Logged> earlier) {
    if (abandoned || !earlier.iterator().hasNext()) {
      return;
    }
    var all = new ArrayDeque<Logged>();
    earlier.forEach(all::addLast);
    all.addAll(all());
    messages = all;
  }

  public void acknowledge(long position) {
    acknowledged = Math.max(acknowledged, position);
    long freed = 0;
    while (messages != null && messages.getFirst().position() <= position) {
      Logged message = messages.removeFirst();
      if (!message.isRecovered()) {
        bytes -= message.heapBytes();
        freed += message.letGo();
      }
      if (messages.isEmpty()) {
        messages = null;
      }
    }
    log.hold(-freed);
  }

  /**
   * Frees the messages, but goes on reporting the oldest: until the session's end is durable, a
   * crash brings it back, and they must then still be in the log.
   */
  public void abandon() {
    firstAbandoned = oldestPosition();
    abandoned = true;
    acknowledge(NONE);
  }

  /**
   * Whether a client can have had {@code since} messages after {@code position}, none of them
   * beyond {@code ceiling}, and all the rest are still here.
   */
  public boolean continuesFrom(long position, int since, long ceiling) {
    return position >= acknowledged
        && position <= ceiling
        && since >= 0
        && all().stream()
                .filter(message -> message.position() > position && message.position() <= ceiling)
                .limit(since)
                .count()
            == since;
  }

  public Collection<Logged> all() {
    return messages == null ? List.of() : messages;
  }

  public long oldestPosition() {
    return messages == null ? firstAbandoned : messages.getFirst().position();
  }

  public long ageNanos(long nowNanos) {
    return messages == null ? 0 : nowNanos - messages.getFirst().madeNanos();
  }

  /** Leaves out what was recovered, as the budget does: the client may have most of it. */
  public long bytes() {
    return bytes;
  }

  public boolean isOver(long limitBytes) {
    return bytes > limitBytes;
  }
}
