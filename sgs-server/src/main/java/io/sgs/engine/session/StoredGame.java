package io.sgs.engine.session;

import io.sgs.app.AppListener;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.Transaction;

/** The game's {@link AppListener}, in the store. */
public final class StoredGame {
  private static final Names ROOTS = new Names(Space.ROOT);
  private static final String NAME = "listener";

  private StoredGame() {}

  public static boolean exists(Transaction txn) {
    return ROOTS.get(txn, NAME) != Names.UNBOUND;
  }

  public static boolean existsIn(Store store) {
    return store.read(Key.named(Space.ROOT, NAME)).isPresent();
  }

  public static void store(Transaction txn, AppListener game) {
    ROOTS.set(txn, NAME, Listeners.store(txn, game));
  }

  public static AppListener get(Transaction txn) {
    AppListener game = Listeners.find(txn, ROOTS.get(txn, NAME), AppListener.class);
    if (game == null) {
      throw new ObjectNotFoundException("The game has removed its own AppListener.");
    }
    return game;
  }
}
