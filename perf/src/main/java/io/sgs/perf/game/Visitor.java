package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedReference;
import java.io.Serializable;

/** A listener that knows its session, and has nothing to clean up. */
public abstract class Visitor implements ClientSessionListener, Serializable {
  private static final long serialVersionUID = 1;

  private final ManagedReference<ClientSession> session;

  protected Visitor(ClientSession session) {
    this.session = AppContext.getDataManager().createReference(session);
  }

  protected final ClientSession session() {
    return session.get();
  }

  @Override
  public void disconnected(boolean graceful) {}
}
