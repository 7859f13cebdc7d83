package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ObjectIOException;
import io.sgs.app.RollbackException;
import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.TransactionContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A new build's start-up, as a transaction in that build's classes. A shared store may refuse any
 * of its commits, even the one that clears up after a failure, and it then begins again.
 */
final class StartUp extends Event {
  private static final int MAX_RETRIES = 5;

  /** A rehearsal that keeps losing to the players is left out, and the real start-up decides. */
  private static final int MAX_REHEARSALS = 3;

  interface Body {
    void run(Transaction txn);
  }

  private enum State {
    RUNNING,
    /** The game's code has all run, and this attempt can no longer be called off. */
    DECIDED,
    ABANDONED
  }

  private record Ended(CompletableFuture<@Nullable Throwable> outcome, @Nullable Throwable failure)
      implements Effect {
    @Override
    public void apply() {
      outcome.complete(failure);
    }
  }

  /** Completes with why the transaction failed, or with null. */
  final CompletableFuture<@Nullable Throwable> outcome = new CompletableFuture<>();

  private final TransactionContext build;
  private final Platform platform;
  private final boolean rehearsal;
  private final Body body;
  private final AtomicReference<State> state = new AtomicReference<>(State.RUNNING);
  private volatile @Nullable Attempt attempt;
  private volatile boolean unwanted;

  // Whoever holds the event's queue owns these.
  private int attempts;
  private boolean clearingUp;

  /** A rehearsal is rolled back even if it succeeds. */
  StartUp(TransactionContext build, Platform platform, boolean rehearsal, Body body) {
    this.build = build;
    this.platform = platform;
    this.rehearsal = rehearsal;
    this.body = body;
  }

  boolean isRehearsal() {
    return rehearsal;
  }

  /**
   * Returns true if the transaction will never commit. If it returns false, the latest attempt
   * still may, but no later one will.
   */
  boolean callOff() {
    unwanted = true;
    if (!state.compareAndSet(State.RUNNING, State.ABANDONED)) {
      return false;
    }
    Attempt running = attempt;
    if (running != null) {
      running.abort(calledOff());
    }
    return true;
  }

  @Override
  protected TransactionContext context(TransactionContext serving) {
    return build;
  }

  @Override
  protected void run(Transaction txn) throws Exception {
    attempt = txn.attempt();
    clearingUp = false;
    state.compareAndSet(State.DECIDED, State.RUNNING);
    if (unwanted) {
      throw calledOff();
    } else if (rehearsal && ++attempts > MAX_REHEARSALS) {
      return;
    }
    platform.callWith(
        build.serializer().classLoader(),
        () -> {
          body.run(txn);
          return true;
        });
    txn.attempt().add(new Ended(outcome, null));
  }

  @Override
  protected void prepared() {
    if (!clearingUp) {
      state.compareAndSet(State.RUNNING, State.DECIDED);
      if (rehearsal || state.get() == State.ABANDONED) {
        throw calledOff();
      }
    }
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    clearingUp = true;
    txn.attempt()
        .add(new Ended(outcome, rehearsal && state.get() == State.DECIDED ? null : failure));
  }

  private static RollbackException calledOff() {
    return new RollbackException("The reload has rolled this transaction back.");
  }

  /** It does not wait for another node's build to go, since that may take the whole deploy. */
  @Override
  protected boolean keepsTrying(int failures) {
    return failures < MAX_RETRIES
        && !(requireNonNull(attempt).abortCause() instanceof ObjectIOException);
  }

  @Override
  protected boolean takesPriority() {
    return false;
  }

  @Override
  protected boolean hasTimeLimit() {
    return false;
  }

  @Override
  protected boolean logsFailure() {
    return false;
  }

  @Override
  public EventKind kind() {
    return EventKind.RELOAD;
  }

  @Override
  public Owner owner() {
    return Owner.SYSTEM;
  }

  @Override
  public String describe() {
    return "Starting a reloaded build";
  }
}
