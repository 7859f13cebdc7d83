package io.sgs.engine.task;

import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Transaction;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Cancels a periodic task by deleting its box. Games store handles, so this class's name and fields
 * are part of the stored format.
 */
final class TaskHandle implements PeriodicTaskHandle, Serializable {
  private static final long serialVersionUID = 1;

  private final long boxId;
  private final long firstMillis;
  private final long periodMillis;

  TaskHandle(long boxId, long firstMillis, long periodMillis) {
    this.boxId = boxId;
    this.firstMillis = firstMillis;
    this.periodMillis = periodMillis;
  }

  @Override
  public void cancel() {
    Transaction txn = Transaction.current();
    if (!txn.objects().delete(boxId)) {
      throw new ObjectNotFoundException("The periodic task has been cancelled already.");
    }
    // Its timer is at the next slot, or else overdue, and then deletes itself on finding no box.
    long next = Timer.slotAfter(DurableTasks.applicationMillis(txn), firstMillis, periodMillis);
    txn.attempt().write(Key.of(Space.TIMER, Timer.clamp(next), boxId), null);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TaskHandle that && boxId == that.boxId;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(boxId);
  }
}
