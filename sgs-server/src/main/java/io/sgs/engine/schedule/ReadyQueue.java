package io.sgs.engine.schedule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Strands waiting for a worker: first come, first served within each kind, and the kinds in turn.
 */
final class ReadyQueue {
  private static final int KINDS = Event.Kind.values().length;

  // Guarded by this. Each strand is here at most once, which is what bounds the queues.
  private final List<ArrayDeque<Strand>> queues = new ArrayList<>();
  private int turn;
  private volatile int size;

  ReadyQueue() {
    for (int i = 0; i < KINDS; i++) {
      queues.add(new ArrayDeque<>());
    }
  }

  @SuppressWarnings("EnumOrdinal") // The position is not kept anywhere.
  synchronized void add(Strand strand, Event.Kind kind) {
    queues.get(kind.ordinal()).addLast(strand);
    size++;
  }

  synchronized @Nullable Strand poll() {
    for (int i = 0; i < KINDS; i++) {
      turn = (turn + 1) % KINDS;
      Strand strand = queues.get(turn).pollFirst();
      if (strand != null) {
        size--;
        return strand;
      }
    }
    return null;
  }

  int size() {
    return size;
  }
}
