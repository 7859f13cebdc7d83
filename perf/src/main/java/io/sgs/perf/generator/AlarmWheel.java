package io.sgs.perf.generator;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A shard's alarms, in slots of a millisecond. Times are rounded up to a slot, so a shard wakes at
 * most 1,000 times a second at any rate, and the rounding is never counted as latency.
 */
final class AlarmWheel {
  static final long SLOT_NANOS = 1_000_000;
  private static final int SLOTS = 8192;

  private final @Nullable Alarm[] slots = new Alarm[SLOTS];
  private long lastRungSlot;
  private int size;

  AlarmWheel(long nowNanos) {
    lastRungSlot = nowNanos / SLOT_NANOS;
  }

  boolean isEmpty() {
    return size == 0;
  }

  void add(Alarm alarm, long dueNanos) {
    alarm.dueNanos = dueNanos;
    int index = (int) (Math.max(slotOf(dueNanos), lastRungSlot + 1) % SLOTS);
    alarm.next = slots[index];
    slots[index] = alarm;
    size++;
  }

  void clear() {
    Arrays.fill(slots, null);
    size = 0;
  }

  /** Rings all that is due, as many times as it was due. */
  void advance(long nowNanos) {
    long nowSlot = nowNanos / SLOT_NANOS;
    lastRungSlot = Math.max(lastRungSlot, nowSlot - SLOTS);
    while (lastRungSlot < nowSlot) {
      int index = (int) (++lastRungSlot % SLOTS);
      Alarm alarm = slots[index];
      slots[index] = null;
      while (alarm != null) {
        Alarm following = alarm.next;
        size--;
        ringIfDue(alarm);
        alarm = following;
      }
    }
  }

  private void ringIfDue(Alarm alarm) {
    long dueNanos = alarm.dueNanos;
    while (slotOf(dueNanos) <= lastRungSlot) {
      long gapNanos = alarm.ring(slotOf(dueNanos) * SLOT_NANOS);
      if (gapNanos == Alarm.NEVER) {
        return;
      }
      dueNanos += gapNanos;
    }
    add(alarm, dueNanos);
  }

  private static long slotOf(long nanos) {
    return (nanos + SLOT_NANOS - 1) / SLOT_NANOS;
  }
}
