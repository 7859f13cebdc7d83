package io.sgs.simulation.time;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.engine.runtime.Stage;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Runs blocking code as an actor, so that it can begin to wait in the middle of another's step and
 * go on after that step has ended. The code has a thread of its own, but that thread and the
 * timeline's take turns, and only one of them runs at any time.
 */
public final class Coroutine extends Thread implements Stage {
  private final Runnable code;
  private final Semaphore ownTurn = new Semaphore(0);
  private final Semaphore timelinesTurn = new Semaphore(0);

  // Whichever thread has the turn owns these.
  private long delayNanos;
  private boolean done;
  private @Nullable Throwable failure;

  public Coroutine(Runnable code) {
    this.code = code;
    setDaemon(true);
  }

  /** Returns the coroutine that is calling, if it is one. */
  static @Nullable Coroutine current() {
    return Thread.currentThread() instanceof Coroutine caller ? caller : null;
  }

  /** Runs the code until it next pauses or ends, and throws what it throws. */
  @Override
  public long step() {
    if (done) {
      return IDLE;
    } else if (getState() == State.NEW) {
      start();
    } else {
      ownTurn.release();
    }
    timelinesTurn.acquireUninterruptibly();
    if (done) {
      Uninterruptibles.joinUninterruptibly(this);
    }
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
    }
    return done ? IDLE : delayNanos;
  }

  @Override
  public void run() {
    try {
      code.run();
    } catch (RuntimeException | Error thrown) {
      failure = thrown;
    }
    done = true;
    timelinesTurn.release();
  }

  /** The code calls this to end its step. It returns in the next, at least {@code nanos} later. */
  void pause(long nanos) {
    delayNanos = nanos;
    timelinesTurn.release();
    ownTurn.acquireUninterruptibly();
  }

  public boolean isDone() {
    return done;
  }
}
