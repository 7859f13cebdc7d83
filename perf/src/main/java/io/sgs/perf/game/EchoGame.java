package io.sgs.perf.game;

import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import java.nio.ByteBuffer;

/** Sends each message back, and stores nothing. */
public final class EchoGame extends LoadGame {
  private static final long serialVersionUID = 1;

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Echo(session);
  }

  private static final class Echo extends Visitor {
    private static final long serialVersionUID = 1;

    Echo(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      session().send(message);
    }
  }
}
