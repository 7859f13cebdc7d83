package io.sgs.engine.session;

import com.google.common.base.Ascii;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.RollbackException;
import io.sgs.auth.Identity;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.RevocableIdentity;
import io.sgs.engine.txn.Transaction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stores a session and asks the game whether to accept it. */
final class Login extends SessionEvent {
  private static final String REFUSED = "The login was refused.";

  private record Accept(Session session, long id, long listener) implements Effect {
    @Override
    public void apply() {
      session.sessions.waitingRequests.leave(session);
      session.sessions.notify(session.identity(), Identity::notifyLoggedIn);
      session.storedAs(id, listener);
      session.begin();
    }
  }

  private record Refuse(Session session, String reason) implements Effect {
    @Override
    public void apply() {
      session.refuseLogin(reason);
    }
  }

  Login(Session session) {
    super(session);
  }

  @Override
  protected void run(Transaction txn) {
    Ownership ownership = session.sessions.ownership;
    if (session.isLinkClosed()) {
      refuse(txn, null);
      return;
    }
    if (session.identity() instanceof RevocableIdentity revocable) {
      revocable.confirm();
    }
    if (!ownership.admits(txn, session)) {
      return;
    }
    Owner owner = owner();
    SessionObject stored = SessionObject.create(txn, session, owner);
    txn.attach(stored);
    long listener = askGame(txn, stored);
    if (listener == Listeners.NONE) {
      refuse(txn, stored.reason());
      stored.end(true);
      txn.objects().delete(stored.id());
      return;
    }
    // The client hears that it is accepted before it hears anything that the game has sent it.
    txn.attempt().addFirst(new Accept(session, stored.id(), listener));
    new LoginRecord(stored.id(), listener, stored.home(), owner).write(txn);
    ownership.loggedIn(txn, owner.name(), stored.id());
    Resumption resumption = session.resumption();
    boolean connected = stored.isConnected();
    if (connected) {
      OnlineNames.list(txn, stored);
    }
    if (resumption != null) {
      resumption.create(txn, stored.id(), connected);
    }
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
      session.sessions.notifications.reportOnRelease(txn, txn.describe(), failure);
      return Listeners.NONE;
    }
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    refuse(txn, failure instanceof RollbackException ? failure.getMessage() : null);
  }

  @Override
  protected void abandon(Transaction txn) {
    refuse(txn, null);
  }

  private void refuse(Transaction txn, @Nullable String reason) {
    String given = Objects.requireNonNullElse(reason, REFUSED);
    txn.attempt()
        .add(new Refuse(session, Ascii.truncate(given, SessionObject.MAX_REASON_LENGTH, "...")));
  }

  @Override
  protected boolean mayRollBack() {
    return true;
  }

  @Override
  public EventKind kind() {
    return EventKind.SESSION;
  }

  @Override
  protected String callback() {
    return "loggedIn";
  }
}
