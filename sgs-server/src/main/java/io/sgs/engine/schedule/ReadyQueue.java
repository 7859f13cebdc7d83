package io.sgs.engine.schedule;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.commit.Admission;
import io.sgs.engine.commit.EventKind;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * The serial queues that wait for a worker: first come, first served within each kind of event, and
 * the kinds in turn. A kind is passed over while {@link Admission} holds it back.
 */
@SuppressWarnings("EnumOrdinal") // The positions are not kept anywhere.
final class ReadyQueue {
  private static final EventKind[] KINDS = EventKind.values();

  private final Admission admission;

  /** A serial queue is here at most once, which is what bounds these. */
  @GuardedBy("this")
  private final List<ArrayDeque<SerialQueue>> lines =
      Arrays.stream(KINDS).map(kind -> new ArrayDeque<SerialQueue>()).toList();

  /** The lines' lengths, for threads that do not hold the lock. */
  private final AtomicIntegerArray lengths = new AtomicIntegerArray(KINDS.length);

  /** A suspended task is as far behind as one that waits here, and admission counts both. */
  private final AtomicInteger suspendedTasks = new AtomicInteger();

  @GuardedBy("this")
  private int turn;

  ReadyQueue(Admission admission) {
    this.admission = admission;
  }

  synchronized void add(SerialQueue queue, EventKind kind) {
    ArrayDeque<SerialQueue> line = lines.get(kind.ordinal());
    line.addLast(queue);
    lengths.set(kind.ordinal(), line.size());
  }

  synchronized @Nullable SerialQueue poll() {
    for (int i = 0; i < KINDS.length; i++) {
      turn = (turn + 1) % KINDS.length;
      if (admitted(KINDS[turn]) > 0) {
        lengths.lazySet(turn, lines.get(turn).size() - 1);
        return lines.get(turn).removeFirst();
      }
    }
    return null;
  }

  /** How many may run now. */
  int size() {
    int size = 0;
    for (EventKind kind : KINDS) {
      size += admitted(kind);
    }
    return size;
  }

  /** Whether no queue is here, not even one that is being passed over. */
  boolean isEmpty() {
    return Arrays.stream(KINDS).allMatch(kind -> lengths.get(kind.ordinal()) == 0);
  }

  void countSuspended(EventKind kind, int change) {
    if (kind == EventKind.TASK) {
      suspendedTasks.addAndGet(change);
    }
  }

  boolean admits(EventKind kind) {
    return admission.admits(kind, lengths.get(EventKind.TASK.ordinal()) + suspendedTasks.get());
  }

  private int admitted(EventKind kind) {
    int length = lengths.get(kind.ordinal());
    return length > 0 && admits(kind) ? length : 0;
  }
}
