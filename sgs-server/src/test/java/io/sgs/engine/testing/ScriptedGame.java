package io.sgs.engine.testing;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.engine.session.StoredGame;
import io.sgs.engine.txn.Transaction;
import java.io.Serializable;
import java.util.Properties;

/** A game whose logins are handled by whatever the test last gave its {@link TestWorld}. */
public final class ScriptedGame implements AppListener, Serializable {
  /** Returns the session's listener. It is stored, so it may capture only what is serializable. */
  public interface Logins extends Serializable {
    ClientSessionListener loggedIn(ClientSession session);
  }

  private static final long serialVersionUID = 1;

  Logins logins = session -> null;

  @Override
  public void initialize(Properties props) {}

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return logins.loggedIn(session);
  }

  static void setLogins(Transaction txn, Logins logins) {
    ((ScriptedGame) StoredGame.get(txn)).logins = logins;
  }
}
