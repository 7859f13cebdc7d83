package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import java.nio.ByteBuffer;
import java.util.random.RandomGenerator;

/** Answers each request with random capital letters. */
public final class RpcGame extends LoadGame {
  public static final int LETTERS = 16;

  private static final long serialVersionUID = 1;

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Caller(session);
  }

  private static final class Caller extends Visitor {
    private static final long serialVersionUID = 1;

    Caller(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      RandomGenerator random = AppContext.getTaskManager().random();
      ByteBuffer reply = ByteBuffer.allocate(LETTERS + message.remaining());
      for (int i = 0; i < LETTERS; i++) {
        reply.put((byte) ('A' + random.nextInt(26)));
      }
      session().send(reply.put(message).flip());
    }
  }
}
