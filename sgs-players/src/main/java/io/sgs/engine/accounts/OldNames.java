package io.sgs.engine.accounts;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import java.io.Serializable;

/**
 * Says whether a credential's name may become a player's id. That keeps the players of a world that
 * is older than its accounts. A world that has always had them gives everyone a random id, since
 * other players see ids, and a name may be an email address. Stored.
 */
record OldNames(boolean areIds) implements ManagedObject, Serializable {
  private static final String NAME = "sgs.accounts/old-names";
  private static final String RETIRED = "sgs.accounts/retired/";

  static void worldIsNew() {
    data().setBinding(NAME, new OldNames(false));
  }

  static boolean mayBeId(String name) {
    return stored().areIds
        && StoredAccount.withId(name) == null
        && data().findBinding(RETIRED + Secrets.digest(name), OldNames.class) == null;
  }

  /** Keeps a deleted player's id, and whatever the game still has under it, from a newcomer. */
  static void retire(String id) {
    if (stored().areIds) {
      data().setBinding(RETIRED + Secrets.digest(id), stored());
    }
  }

  private static OldNames stored() {
    return data().findOrCreateBinding(NAME, OldNames.class, () -> new OldNames(true));
  }

  private static DataManager data() {
    return AppContext.getDataManager();
  }
}
