package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.RollbackException;
import io.sgs.auth.Identity;
import io.sgs.engine.delivery.Recipient;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.SessionLink;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Stores a session and asks the game whether to accept it. */
final class Login extends SessionEvent {
  private static final String REFUSED = "The login was refused.";
  private static final long FIRST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final int WAIT_DOUBLINGS = 5;

  /** Another node may be about to say that the earlier session's link has closed. */
  private static final int WAITS_BEFORE_DUPLICATE = 3;

  /** Decided at the end of the transaction, and told before anything that it sent. */
  private static final class Verdict {
    long id;
    long listener = Listeners.NONE;
    String refusal = REFUSED;
  }

  private final int waits;

  // Set as effects.
  private boolean accepted;
  private boolean waiting;
  private String refusal = REFUSED;

  Login(Session session) {
    this(session, 0);
  }

  private Login(Session session, int waits) {
    super(session);
    this.waits = waits;
  }

  @Override
  protected void run(Transaction txn) {
    SharedRoster roster = session.sessions().sharedRoster();
    if (session.isLinkClosed() || (roster != null && !isItsTurn(txn, roster))) {
      return;
    }
    var verdict = new Verdict();
    txn.attempt().onRelease(() -> announce(verdict), 0);
    Owner owner = owner();
    SessionLink link = requireNonNull(session.connection()).link();
    SessionObject stored = SessionObject.create(txn, owner, link, session instanceof Recipient);
    txn.attach(stored);
    verdict.id = stored.id();
    verdict.listener = askGame(txn, stored);
    if (verdict.listener == Listeners.NONE) {
      verdict.refusal = Objects.requireNonNullElse(stored.reason(), REFUSED);
      stored.end(true);
      txn.objects().delete(stored.id());
      return;
    }
    new LoginRecord(stored.id(), verdict.listener, stored.home(), owner).write(txn);
    if (roster != null) {
      roster.list(txn, owner.name(), stored.id());
    }
    if (stored.isConnected()) {
      OnlineNames.list(txn, stored);
      session.store(txn, stored.id());
    }
  }

  private boolean isItsTurn(Transaction txn, SharedRoster roster) {
    SharedRoster.Turn turn = roster.turnOf(txn, session.identity());
    if (turn != SharedRoster.Turn.NOW) {
      boolean mayCome = turn == SharedRoster.Turn.SOON || waits < WAITS_BEFORE_DUPLICATE;
      txn.attempt()
          .onRelease(
              () -> {
                waiting = mayCome && !session.isEnding();
                refusal = Roster.DUPLICATE;
              },
              0);
    }
    return turn == SharedRoster.Turn.NOW;
  }

  /** Returns the stored listener, or none for a refusal. */
  private long askGame(Transaction txn, SessionObject stored) {
    AppListener game = StoredGame.get(txn);
    try {
      ClientSessionListener listener = game.loggedIn(stored);
      txn.check();
      return listener == null || stored.reason() != null
          ? Listeners.NONE
          : Listeners.store(txn, listener);
    } catch (RuntimeException failure) {
      if (txn.attempt().abortCause() != null
          || failure instanceof RollbackException
          || RetryPolicy.isRetryable(failure)) {
        throw failure;
      }
      GameFailures failures = session.sessions().gameFailures();
      String what = txn.describe();
      txn.attempt().onRelease(() -> failures.failed(what, failure), 0);
      return Listeners.NONE;
    }
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    if (failure instanceof RollbackException) {
      String given = Objects.requireNonNullElse(failure.getMessage(), REFUSED);
      String reason = Ascii.truncate(given, SessionObject.MAX_REASON_LENGTH, "...");
      txn.attempt().onRelease(() -> refusal = reason, 0);
    }
  }

  @Override
  protected boolean mayRollBack() {
    return true;
  }

  private void announce(Verdict verdict) {
    accepted = verdict.listener != Listeners.NONE;
    refusal = verdict.refusal;
    if (accepted) {
      session.sessions().notify(session.identity(), Identity::notifyLoggedIn);
      session.storedAs(verdict.id, verdict.listener, 0);
      session.begin();
    }
  }

  @Override
  public void released() {
    if (waiting) {
      session
          .sessions()
          .alarms()
          .after(
              FIRST_WAIT_NANOS << Math.min(waits, WAIT_DOUBLINGS),
              () -> session.add(new Login(session, waits + 1)));
      return;
    }
    session.sessions().waitingRequests().leave(session);
    if (!accepted) {
      // In this order, a client that tries again on hearing the refusal is no duplicate.
      session.sessions().roster().leave(session);
      session.refuse(refusal);
    }
  }

  @Override
  protected Kind kind() {
    return Kind.ARRIVAL_OR_DEPARTURE;
  }

  @Override
  protected String callback() {
    return "loggedIn";
  }
}
