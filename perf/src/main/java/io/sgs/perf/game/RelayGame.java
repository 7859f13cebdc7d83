package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.OnlinePlayers;
import java.io.Serializable;
import java.nio.ByteBuffer;

/** Delivers each message to the player whose number it starts with. */
public final class RelayGame extends LoadGame {
  private static final long serialVersionUID = 1;

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Courier();
  }

  private static final class Courier implements ClientSessionListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void receivedMessage(ByteBuffer message) {
      String receiver = "player-" + message.getInt();
      AppContext.getManager(OnlinePlayers.class).send(receiver, message);
    }

    @Override
    public void disconnected(boolean graceful) {}
  }
}
