package io.sgs.perf.script;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;

/**
 * Receives numbered ticks from a periodic task on the server, and times each from when it was due.
 * When the load stops, the server owes every tick that was due by then, however late it is.
 */
public abstract class TickedClient extends Client {
  private long firstDueNanos;
  private int nextTick;
  private boolean finished;

  protected TickedClient(Shard shard, int number) {
    super(shard, number);
  }

  protected final int periodMillis() {
    return (int) Math.max(1, shard.shape().periodNanos() / 1_000_000);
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
    if (!shard.isStopped()) {
      shard.count(Count.OWED, 1);
      shard.completed(dueNanos);
    } else if (dueNanos <= shard.stoppedNanos()) {
      shard.count(Count.OWED, finished ? 0 : 1);
      shard.completed(dueNanos);
    }
  }

  @Override
  protected void finish() {
    finished = true;
    if (firstDueNanos != 0 && dueNanos(nextTick) <= shard.stoppedNanos()) {
      shard.count(Count.OWED, 1 + (shard.stoppedNanos() - dueNanos(nextTick)) / periodNanos());
    }
  }

  private long dueNanos(int tick) {
    return firstDueNanos + tick * periodNanos();
  }

  private long periodNanos() {
    return periodMillis() * 1_000_000L;
  }
}
