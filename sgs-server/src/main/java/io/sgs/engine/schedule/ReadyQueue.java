package io.sgs.engine.schedule;

import io.sgs.engine.commit.CommitHooks;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strands waiting for a worker: first come, first served within each kind, and the kinds in turn.
 *
 * <p>A kind is passed over while much that it has committed is still waiting for the store. Running
 * further ahead of the writer gains nothing, and a reply waits for the whole batch that it is in
 * and for the one before.
 */
final class ReadyQueue {
  /** About 3,000 small writes, which RocksDB takes in some 10 ms. */
  static final long BACKGROUND_LEAD_BYTES = 512 << 10;

  /**
   * While this many tasks wait, the players who are in come before those who are coming or going.
   */
  static final int TASKS_BEHIND = 1024;

  static final long YIELDING_LEAD_BYTES = 32 << 10;

  /** More would overflow the collector's survivor space, and fill the old generation. */
  static final long MESSAGE_LEAD_BYTES = 4 << 20;

  /** Releases come in order, so one commit can count for those before it, which take no lock. */
  static final long COUNT_STEP_BYTES = 32 << 10;

  private static final class Line {
    final ArrayDeque<Strand> strands = new ArrayDeque<>();
    long leadBytes;
    long unreleasedBytes;
    long uncountedBytes; // unguarded; a lost update does no harm

    Line(Event.Kind kind) {
      leadBytes = kind == Event.Kind.MESSAGE ? MESSAGE_LEAD_BYTES : BACKGROUND_LEAD_BYTES;
    }

    int ready() {
      return unreleasedBytes < leadBytes ? strands.size() : 0;
    }
  }

  private final Runnable onRoom;

  // Guarded by this. Each strand is here at most once, which is what bounds the lines.
  private final Line[] lines =
      Arrays.stream(Event.Kind.values()).map(Line::new).toArray(Line[]::new);
  private int turn;
  private volatile int size;
  private volatile boolean empty = true;

  /** Runs {@code onRoom} when strands that were passed over may run again. */
  ReadyQueue(Runnable onRoom) {
    this.onRoom = onRoom;
  }

  synchronized void add(Strand strand, Event.Kind kind) {
    lineOf(kind).strands.addLast(strand);
    recount();
  }

  synchronized @Nullable Strand poll() {
    for (int i = 0; i < lines.length; i++) {
      turn = (turn + 1) % lines.length;
      if (lines[turn].ready() > 0) {
        Strand strand = lines[turn].strands.removeFirst();
        recount();
        return strand;
      }
    }
    return null;
  }

  /** How many may run now. */
  int size() {
    return size;
  }

  /** Whether no strand is here, not even one that is being passed over. */
  boolean isEmpty() {
    return empty;
  }

  /** The hooks to commit an event with, which count its bytes for as long as they are pending. */
  CommitHooks hooksFor(Event event, long bytes) {
    Line line = lineOf(event.kind());
    long gathered = line.uncountedBytes + bytes;
    if (gathered < COUNT_STEP_BYTES) {
      line.uncountedBytes = gathered;
      return event;
    }
    line.uncountedBytes = 0;
    return new Counted(event, gathered);
  }

  private void count(Event.Kind kind, long bytes) {
    int freed;
    synchronized (this) {
      int before = size;
      lineOf(kind).unreleasedBytes += bytes;
      recount();
      freed = size - before;
    }
    if (freed > 0) {
      onRoom.run();
    }
  }

  private void recount() {
    lineOf(Event.Kind.ARRIVAL_OR_DEPARTURE).leadBytes =
        lineOf(Event.Kind.TASK).strands.size() >= TASKS_BEHIND
            ? YIELDING_LEAD_BYTES
            : BACKGROUND_LEAD_BYTES;
    int ready = 0;
    boolean none = true;
    for (Line line : lines) {
      ready += line.ready();
      none &= line.strands.isEmpty();
    }
    size = ready;
    if (empty != none) {
      empty = none;
    }
  }

  @SuppressWarnings("EnumOrdinal") // The position is not kept anywhere.
  private Line lineOf(Event.Kind kind) {
    return lines[kind.ordinal()];
  }

  private final class Counted implements CommitHooks {
    private final Event event;
    private final long bytes;

    Counted(Event event, long bytes) {
      this.event = event;
      this.bytes = bytes;
    }

    @Override
    public void committed(long sequence) {
      count(event.kind(), bytes);
      event.committed(sequence);
    }

    @Override
    public void released() {
      event.released();
      count(event.kind(), -bytes);
    }

    @Override
    public void undone(long predecessor) {
      event.undone(predecessor);
      count(event.kind(), -bytes);
    }
  }
}
