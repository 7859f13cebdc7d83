package io.sgs.engine.schedule;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.commit.Source;
import io.sgs.engine.txn.Origin;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.TransactionContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One login, message, disconnect or task run. Exactly one transaction is released for it: its own,
 * or if that fails for good, the one that calls {@link #giveUp}. Until then it keeps its input,
 * because any attempt may have to be made again.
 */
public abstract class Event implements Origin, Source {
  @Nullable Event next; // Its queue's lock guards this.
  @Nullable SerialQueue queue;
  @Nullable Retries retries; // Whoever holds the queue owns this. It is null until it is needed.

  protected abstract void run(Transaction txn) throws Exception;

  /** Says which build's classes its attempts use. */
  protected TransactionContext context(TransactionContext serving) {
    return serving;
  }

  /** Called once no more game code will run in an attempt. Throwing fails the attempt. */
  protected void prepared() {}

  /** Clears up in a fresh transaction, after {@link #run} has failed for good. */
  protected void giveUp(Transaction txn, Throwable failure) {}

  /** Does the least that it must, after {@link #giveUp} has failed for good too. */
  protected void abandon(Transaction txn) {}

  /** Whether game code may end it with a {@code RollbackException}, which is then no fault. */
  protected boolean mayRollBack() {
    return false;
  }

  /** Whether it may make other transactions wait, once it keeps losing conflicts to them. */
  protected boolean takesPriority() {
    return true;
  }

  protected boolean hasTimeLimit() {
    return true;
  }

  /** False if the failure goes to a caller instead of the log. */
  protected boolean logsFailure() {
    return true;
  }

  /**
   * Called when it keeps failing and has to wait, with how many of the failures were the game's
   * own. Returning false gives it up.
   */
  protected boolean keepsTrying(int failures) {
    return true;
  }

  final Retries retries() {
    if (retries == null) {
      retries = new Retries();
    }
    return retries;
  }

  @Override
  public final Map<Object, Object> keptResults() {
    return retries().keptResults;
  }

  public final boolean hasKeptResults() {
    return retries != null && !retries.keptResults.isEmpty();
  }

  @Override
  public void released() {}

  @Override
  public final void committed() {
    queue().removeFirst();
  }

  public final SerialQueue queue() {
    return requireNonNull(queue);
  }
}
