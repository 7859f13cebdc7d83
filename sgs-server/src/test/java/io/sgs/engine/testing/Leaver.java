package io.sgs.engine.testing;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.nio.ByteBuffer;

/**
 * A listener that needs its session in {@code disconnected}, which it notes in the {@link Journal}.
 */
public record Leaver(ManagedReference<ClientSession> session)
    implements ClientSessionListener, Serializable {
  public static Leaver of(ClientSession session) {
    return new Leaver(AppContext.getDataManager().createReference(session));
  }

  @Override
  public void receivedMessage(ByteBuffer message) {}

  @Override
  public void disconnected(boolean graceful) {
    Journal.add(session.get().getName() + (graceful ? " logged out" : " was cut off"));
  }
}
