package io.sgs.engine.schedule;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import org.jspecify.annotations.Nullable;

/**
 * Events that run one at a time, in order: a session's inbox, or a lone task. An event leaves when
 * it commits, so the next need not wait for a sync.
 *
 * <p>A queue with events is <em>held</em>: it is in the ready queue, with a worker, or waiting to
 * try again. Only its holder runs it.
 */
public final class SerialQueue {
  private final Scheduler scheduler;
  private volatile @Nullable Event first; // It is written under this queue's lock.

  @GuardedBy("this")
  private @Nullable Event last;

  @GuardedBy("this")
  private boolean held;

  SerialQueue(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  public void add(Event event) {
    if (addWithoutWaking(event)) {
      scheduler.wakeWorkers();
    }
  }

  /** Lets a caller with many events wake the workers once. Returns whether it must. */
  public boolean addWithoutWaking(Event event) {
    event.queue = this;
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

  /** Puts an event that has left back in front of all others. */
  public void addFirst(Event event) {
    synchronized (this) {
      event.next = first;
      if (last == null) {
        last = event;
      }
      first = event;
      if (held) {
        return;
      }
      held = true;
    }
    scheduler.resume(this);
  }

  public @Nullable Event first() {
    return first;
  }

  /** Returns the next event to the holder, or lets go of the queue if there is none. */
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

  synchronized void removeFirst() {
    Event done = requireNonNull(first);
    first = done.next;
    if (done.next == null) {
      last = null;
    }
    done.next = null;
  }
}
