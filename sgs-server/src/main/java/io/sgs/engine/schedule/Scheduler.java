package io.sgs.engine.schedule;

import io.sgs.engine.commit.Backlog;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.WorkSource;
import io.sgs.engine.runtime.WorkerStatus;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Shares the workers among strands, a short slice at a time. */
public final class Scheduler implements WorkSource {
  private static final long SLICE_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
  private static final int SLICE_EVENTS = 64;

  private final ReadyQueue ready = new ReadyQueue(this::wakeWorkers);
  private final AtomicInteger queuedOrRunning = new AtomicInteger();
  private final EventRunner runner;
  private final Backlog backlog;
  private final Clock clock;
  private final Alarms alarms;
  private volatile Signal workers = Signal.NONE;

  public Scheduler(EventRunner runner, Backlog backlog, Clock clock, Alarms alarms) {
    this.runner = runner;
    this.backlog = backlog;
    this.clock = clock;
    this.alarms = alarms;
  }

  public void start(Platform platform, int threads, int maxStuck) {
    workers = platform.startWorkers(this, threads, maxStuck);
    backlog.onRoom(workers);
  }

  /** Call this before {@link #start}. */
  public void observe(Observer observer) {
    runner.observer = observer;
  }

  /** How many strands are ready or running. */
  public int load() {
    return queuedOrRunning.get();
  }

  public Alarms alarms() {
    return alarms;
  }

  public Strand newStrand() {
    return new Strand(this);
  }

  /** Runs an event that has no order to keep with any other. */
  public void submit(Event event) {
    newStrand().add(event);
  }

  public void wakeWorkers() {
    workers.wake();
  }

  /** Whether nothing is running or ready to. Events that are waiting to try again do not count. */
  public boolean isIdle() {
    return queuedOrRunning.get() == 0;
  }

  /** Whether an event waits for a worker, or for room to run. */
  public boolean hasWaitingEvents() {
    return !ready.isEmpty();
  }

  @Override
  public int ready() {
    return backlog.isFull() ? 0 : ready.size();
  }

  @Override
  public boolean runSlice(WorkerStatus status) {
    Strand strand = ready() == 0 ? null : ready.poll();
    if (strand == null) {
      return false;
    }
    serve(strand, status);
    queuedOrRunning.decrementAndGet();
    return true;
  }

  private void serve(Strand strand, WorkerStatus status) {
    long start = clock.nanoTime();
    int attempts = 0;
    for (Event event = strand.firstOrLetGo(); event != null; event = strand.firstOrLetGo()) {
      if (attempts > 0
          && (attempts == SLICE_EVENTS
              || backlog.isFull()
              || clock.nanoTime() - start > SLICE_NANOS)) {
        enqueue(strand);
        return;
      }
      attempts++;
      Pause pause = runner.attempt(strand, event, status, ready);
      if (pause != null) {
        pause.then(alarms, () -> resume(strand));
        return;
      }
    }
  }

  void enqueue(Strand strand) {
    queuedOrRunning.incrementAndGet();
    Event first = strand.first();
    ready.add(strand, first == null ? Event.Kind.MESSAGE : first.kind());
  }

  void resume(Strand strand) {
    enqueue(strand);
    wakeWorkers();
  }
}
