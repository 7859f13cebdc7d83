package io.sgs.engine.service;

import static java.util.Objects.requireNonNull;

import io.sgs.app.TransactionAbortedException;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.txn.Transaction;
import io.sgs.service.TransactionListener;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An attempt as services see it. It is made only when one asks for it. */
final class TransactionView implements io.sgs.service.Transaction, Transaction.Participant {
  private static final int LISTENER_BYTES = 64;

  private record Tell(Completions completions, List<TransactionListener> listeners)
      implements Effect {
    @Override
    public void apply() {
      completions.tell(listeners, true);
    }
  }

  private final Transaction txn;
  private final byte[] id;
  private final long createdMillis;
  private final Completions completions;
  private final List<TransactionListener> listeners =
      new ArrayList<>(); // The worker owns it until the transaction ends.
  private volatile boolean discarded;

  TransactionView(Transaction txn, byte[] id, long createdMillis, Completions completions) {
    this.txn = txn;
    this.id = id;
    this.createdMillis = createdMillis;
    this.completions = completions;
    txn.attempt().onDiscard(this::discard);
  }

  @Override
  public byte[] getId() {
    return id.clone();
  }

  @Override
  public long getCreationTime() {
    return createdMillis;
  }

  @Override
  public long getTimeout() {
    return txn.limitNanos() == Transaction.NO_LIMIT ? Long.MAX_VALUE : txn.limitNanos() / 1_000_000;
  }

  @Override
  public void checkTimeout() {
    checkCurrent();
    txn.check();
  }

  @Override
  public void abort(Throwable cause) {
    requireNonNull(cause, "cause");
    checkCurrent();
    var unused = txn.attempt().abort(cause);
  }

  @Override
  public boolean isAborted() {
    return getAbortCause() != null;
  }

  @Override
  public @Nullable Throwable getAbortCause() {
    Throwable cause = txn.attempt().abortCause();
    return cause == null && discarded
        ? new TransactionAbortedException("The store refused the transaction.")
        : cause;
  }

  @Override
  public void registerListener(TransactionListener listener) {
    requireNonNull(listener, "listener");
    checkTimeout();
    if (listeners.stream().anyMatch(known -> known == listener)) {
      return;
    }
    if (listeners.isEmpty()) {
      completions.checkRoom();
      txn.attempt().add(new Tell(completions, listeners));
    }
    txn.attempt().charge(LISTENER_BYTES);
    listeners.add(listener);
  }

  @Override
  public void beforeCommit() {
    for (int i = 0; i < listeners.size(); i++) { // One may register another.
      txn.check();
      listeners.get(i).beforeCompletion();
    }
  }

  private void discard() {
    discarded = true;
    if (!listeners.isEmpty()) {
      completions.tell(listeners, false);
    }
  }

  private void checkCurrent() {
    if (Transaction.currentOrNull() != txn) {
      throw new TransactionNotActiveException(
          "This transaction has ended, or is another thread's. Ask TransactionProxy for the current one.");
    }
  }
}
