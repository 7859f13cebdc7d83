package io.sgs.engine.testing;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.nio.ByteBuffer;

/**
 * A session listener that passes each message, as text, to a stored lambda, and notes its
 * disconnect in the {@link Journal}.
 */
public final class Player implements ClientSessionListener, Serializable {
  public interface Script extends Serializable {
    void handle(ClientSession session, String message);
  }

  private static final long serialVersionUID = 1;

  private final ManagedReference<ClientSession> session;
  private final String name;
  private final Script script;

  public Player(ClientSession session, Script script) {
    this.session = AppContext.getDataManager().createReference(session);
    this.name = session.getName();
    this.script = script;
  }

  public static Player echoing(ClientSession session) {
    return new Player(session, (self, message) -> self.send(TestLink.bytes(message)));
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    script.handle(session.get(), TestLink.text(message));
  }

  @Override
  public void disconnected(boolean graceful) {
    Journal.add(name + (graceful ? " logged out" : " was cut off"));
  }
}
