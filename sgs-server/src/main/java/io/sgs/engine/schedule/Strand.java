package io.sgs.engine.schedule;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Events that run one at a time, in order: a session's inbox, or a lone task. An event leaves when
 * it commits, so the next need not wait for a sync, and is put back if that commit is undone.
 *
 * <p>A strand with events is <em>held</em>: it is in the ready queue, with a worker, or waiting to
 * try again. Only its holder runs it.
 */
public final class Strand {
  private final Scheduler scheduler;

  // Written under this strand's lock.
  private volatile @Nullable Event first;
  private @Nullable Event last;
  private boolean held;
  private volatile long lastSequence;

  Strand(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  public void add(Event event) {
    if (addWithoutWaking(event)) {
      scheduler.wakeWorkers();
    }
  }

  /** Lets a caller with many events wake the workers once. Returns whether it must. */
  public boolean addWithoutWaking(Event event) {
    event.strand = this;
    synchronized (this) {
      if (last == null) {
        first = event;
      } else {
        last.next = event;
      }
      last = event;
      if (held) {
        return false;
      }
      held = true;
    }
    scheduler.enqueue(this);
    return true;
  }

  @Nullable Event first() {
    return first;
  }

  /** Returns the next event to the holder, or lets go of the strand if there is none. */
  @Nullable Event firstOrLetGo() {
    Event event = first;
    if (event != null) {
      return event;
    }
    synchronized (this) {
      held = first != null;
      return first;
    }
  }

  /**
   * That of the event before the first. Read it before {@link #first}: if an event is put back
   * meanwhile, either this still names the undone commit, or the first has changed.
   */
  long lastSequence() {
    return lastSequence;
  }

  synchronized void removeFirst(long sequence) {
    Event done = requireNonNull(first);
    first = done.next;
    if (done.next == null) {
      last = null;
    }
    done.next = null;
    lastSequence = sequence;
  }

  void putBack(Event event, long predecessor) {
    synchronized (this) {
      event.next = first;
      if (last == null) {
        last = event;
      }
      first = event;
      lastSequence = predecessor;
      if (held) {
        return;
      }
      held = true;
    }
    scheduler.resume(this);
  }
}
