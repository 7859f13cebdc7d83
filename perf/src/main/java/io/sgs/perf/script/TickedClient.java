package io.sgs.perf.script;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;

/**
 * Receives numbered ticks from a periodic task on the server, and times each from when it was due.
 * When the load stops, the server owes every tick that was due by then, however late it is.
 */
public abstract class TickedClient extends Client {
  private long firstDueNanos;
  private int nextTick;
  private boolean finished;

  protected TickedClient(Lane lane, int number) {
    super(lane, number);
  }

  protected final int periodMillis() {
    return (int) Math.max(1, lane.shape().periodNanos() / 1_000_000);
  }

  /** The server has said when tick 0 is due, in microseconds of the wall clock. */
  protected final void scheduled(long firstDueMicros) {
    firstDueNanos = firstDueMicros * 1000;
    ready();
  }

  protected final void ticked(int tick) {
    if (!inSequence("tick", nextTick, tick)) {
      return;
    }
    long dueNanos = dueNanos(nextTick++);
    if (!lane.isStopped()) {
      lane.count(Count.OWED, 1);
      lane.completed(dueNanos);
    } else if (dueNanos <= lane.stoppedNanos()) {
      lane.count(Count.OWED, finished ? 0 : 1);
      lane.completed(dueNanos);
    }
  }

  @Override
  protected void finish() {
    finished = true;
    if (firstDueNanos != 0 && dueNanos(nextTick) <= lane.stoppedNanos()) {
      lane.count(Count.OWED, 1 + (lane.stoppedNanos() - dueNanos(nextTick)) / periodNanos());
    }
  }

  private long dueNanos(int tick) {
    return firstDueNanos + tick * periodNanos();
  }

  private long periodNanos() {
    return periodMillis() * 1_000_000L;
  }
}
