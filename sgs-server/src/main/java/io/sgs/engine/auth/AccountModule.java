package io.sgs.engine.auth;

import io.sgs.auth.IdentityAuthenticator;
import io.sgs.engine.runtime.Platform;
import java.util.List;

/** The {@code accounts} authenticator, which is in the optional {@code sgs-players}. */
public interface AccountModule extends IdentityAuthenticator {
  /** Connects it to the world before any login, and returns the managers that it offers. */
  List<Object> attach(AccountStore store, Platform platform);

  /** Called in the transaction that creates a world. */
  void worldIsNew();
}
