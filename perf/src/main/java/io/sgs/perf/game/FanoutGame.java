package io.sgs.perf.game;

import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import java.nio.ByteBuffer;

/** A player names a room by number and joins its channel, where members broadcast freely. */
public final class FanoutGame extends LoadGame {
  private static final long serialVersionUID = 1;

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Member(session);
  }

  private static final class Member extends Visitor {
    private static final long serialVersionUID = 1;

    Member(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      Channels.named("room-" + message.getInt(), Delivery.RELIABLE).join(session());
    }
  }
}
