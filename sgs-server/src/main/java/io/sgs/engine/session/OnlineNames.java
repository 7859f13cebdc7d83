package io.sgs.engine.session;

import io.sgs.app.ClientSession;
import io.sgs.app.OnlinePlayers;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.Transaction;
import org.jspecify.annotations.Nullable;

/** The stored index of connected sessions by name. */
public final class OnlineNames implements OnlinePlayers {
  private static final Names NAMES = new Names(Space.ONLINE);

  @Override
  public @Nullable ClientSession find(String name) {
    Transaction txn = Transaction.current();
    // A session is listed once it is accepted, and attached to its login's transaction until then.
    long id =
        txn.attachment() instanceof SessionObject arriving && arriving.getName().equals(name)
            ? arriving.id()
            : NAMES.get(txn, name);
    return id == Names.UNBOUND ? null : SessionObject.connected(txn, id);
  }

  static void list(Transaction txn, SessionObject session) {
    NAMES.set(txn, session.getName(), session.id());
  }

  /** Leaves a newer session of the same name listed. */
  static void unlist(Transaction txn, SessionObject session) {
    if (NAMES.get(txn, session.getName()) == session.id()) {
      NAMES.remove(txn, session.getName());
    }
  }
}
