package io.sgs.engine.schedule;

import io.sgs.engine.commit.Admission;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.txn.Suspension;
import java.util.concurrent.atomic.AtomicInteger;

/** Takes events, and keeps them until an {@link EventRunner} is free. Thread-safe. */
public final class Scheduler {
  final ReadyQueue ready;
  private final AtomicInteger queuedOrRunning = new AtomicInteger();
  private final AtomicInteger suspended = new AtomicInteger();
  private final Alarms alarms;
  private final Signal workers;

  public Scheduler(Admission admission, Alarms alarms, Signal workers) {
    this.ready = new ReadyQueue(admission);
    this.alarms = alarms;
    this.workers = workers;
  }

  public SerialQueue newQueue() {
    return new SerialQueue(this);
  }

  /** Runs an event that has no order to keep with any other. */
  public void submit(Event event) {
    newQueue().add(event);
  }

  public void wakeWorkers() {
    workers.wake();
  }

  /** How many serial queues are ready or running. */
  public int load() {
    return queuedOrRunning.get();
  }

  /**
   * Whether nothing is running, suspended or ready to run. Events that are waiting to try again do
   * not count.
   */
  public boolean isIdle() {
    return queuedOrRunning.get() == 0 && suspended.get() == 0;
  }

  /** Whether an event waits for a worker, or for room to run. */
  public boolean hasWaitingEvents() {
    return !ready.isEmpty();
  }

  public Alarms alarms() {
    return alarms;
  }

  void enqueue(SerialQueue queue) {
    queuedOrRunning.incrementAndGet();
    Event first = queue.first();
    ready.add(queue, first == null ? EventKind.MESSAGE : first.kind());
  }

  void resume(SerialQueue queue) {
    enqueue(queue);
    wakeWorkers();
  }

  Pause until(Suspension suspension, EventKind kind) {
    ready.countSuspended(kind, 1);
    return awaitedAtStop(
        (unused, resume) ->
            suspension.afterwards(
                () -> {
                  ready.countSuspended(kind, -1);
                  resume.run();
                }));
  }

  /**
   * Counts an event as suspended during a pause that is no fault of its own, so a stop waits for
   * it.
   */
  Pause awaitedAtStop(Pause pause) {
    suspended.incrementAndGet();
    return (alarms, resume) ->
        pause.then(
            alarms,
            () -> {
              resume.run();
              suspended.decrementAndGet();
            });
  }

  /** A worker is done with a queue that it took from the ready queue. */
  void sliceEnded() {
    queuedOrRunning.decrementAndGet();
  }
}
