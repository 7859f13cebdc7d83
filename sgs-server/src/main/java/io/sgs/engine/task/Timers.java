package io.sgs.engine.task;

import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.LateSignal;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps the index of timers, and hands each to the scheduler when it is due. */
public final class Timers {
  /** The wall clock may jump, so nothing waits on it for longer than this. */
  private static final long WALL_RECHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Add(TimerQueue queue, Timer timer, Signal dispatcher) implements Effect {
    @Override
    public void apply() {
      if (queue.add(timer)) {
        dispatcher.wake();
      }
    }
  }

  private record Finish(TimerQueue queue, Timer timer, Signal dispatcher) implements Effect {
    @Override
    public void apply() {
      if (queue.finished(timer.key())) {
        dispatcher.wake();
      }
    }
  }

  private final Scheduler scheduler;
  private final ApplicationClock applicationClock;
  private final Duration continueWindow;
  private final TimerQueue application;
  private final TimerQueue wall;
  private final LateSignal dispatcher = new LateSignal();
  private final Signal writer;
  private final AtomicBoolean mustReload = new AtomicBoolean();
  private volatile boolean started;

  public Timers(
      Store store,
      Scheduler scheduler,
      ApplicationClock applicationClock,
      Clock clock,
      Duration continueWindow,
      Signal writer) {
    this.writer = writer;
    this.scheduler = scheduler;
    this.applicationClock = applicationClock;
    this.continueWindow = continueWindow;
    this.application =
        new TimerQueue(
            Space.TIMER,
            store,
            new TimerQueue.TimeLine() {
              @Override
              public long millis() {
                return applicationClock.millis();
              }

              @Override
              public long nanosUntil(long millis) {
                return applicationClock.nanosUntil(Math.max(0, millis));
              }
            });
    this.wall =
        new TimerQueue(
            Space.WALL_TIMER,
            store,
            new TimerQueue.TimeLine() {
              @Override
              public long millis() {
                return clock.wallMillis();
              }

              @Override
              public long nanosUntil(long millis) {
                return Math.min(
                    WALL_RECHECK_NANOS, TimeUnit.MILLISECONDS.toNanos(millis - clock.wallMillis()));
              }
            });
  }

  /** Starts running tasks. Until then they can only be scheduled. */
  public void start(Platform platform) {
    started = true;
    dispatcher.bind(platform.startStage("timers", this::dispatch));
    writer.wake();
  }

  public void stop() {
    started = false;
  }

  /** Has the index read again, because it has gained timers that no effect has announced. */
  public void reload() {
    mustReload.set(true);
    writer.wake();
  }

  ApplicationClock applicationClock() {
    return applicationClock;
  }

  Duration continueWindow() {
    return continueWindow;
  }

  void schedule(Transaction txn, Timer timer) {
    txn.attempt().write(timer.key(), timer.bytes());
    txn.attempt().add(new Add(queueOf(timer), timer, dispatcher));
  }

  /** Deletes a timer that is being run, and if {@code again}, schedules its next run. */
  void finish(Transaction txn, Timer timer, boolean again) {
    txn.attempt().write(timer.key(), null);
    txn.attempt().add(new Finish(queueOf(timer), timer, dispatcher));
    if (again) {
      schedule(txn, timer.next(queueOf(timer).nowMillis()));
    }
  }

  void stalled(Timer timer) {
    queueOf(timer).stalled(timer.key());
    dispatcher.wake();
  }

  /** The writer steps this between batches. It returns the nanoseconds until it is due again. */
  public long load() {
    if (!started) {
      return Stage.IDLE;
    }
    if (mustReload.get() && mustReload.getAndSet(false)) {
      application.rewind();
      wall.rewind();
    }
    return Math.min(load(application), load(wall));
  }

  private long load(TimerQueue queue) {
    if (queue.nanosUntilLoad() == 0) {
      queue.loadPage();
      dispatcher.wake();
    }
    return queue.nanosUntilLoad();
  }

  private long dispatch() {
    if (!started) {
      return Stage.IDLE;
    }
    var due = new ArrayList<Timer>();
    long idleNanos = Math.min(application.takeDue(due), wall.takeDue(due));
    if (!due.isEmpty()) {
      due.forEach(timer -> scheduler.newQueue().addWithoutWaking(new TaskRun(this, timer)));
      scheduler.wakeWorkers();
      if (application.nanosUntilLoad() == 0 || wall.nanosUntilLoad() == 0) {
        writer.wake();
      }
    }
    return idleNanos;
  }

  private TimerQueue queueOf(Timer timer) {
    return timer.key().space() == Space.TIMER ? application : wall;
  }
}
