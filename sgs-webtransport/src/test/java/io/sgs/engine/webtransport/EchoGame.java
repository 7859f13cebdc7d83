package io.sgs.engine.webtransport;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** Sends each message back. Its first letter says how, or asks for something else. */
public final class EchoGame implements AppListener, Serializable {
  /** A message that starts with "w" waits for a permit. */
  static final Semaphore GATE = new Semaphore(0);

  /** Gets a permit when such a message starts to wait. */
  static final Semaphore WAITING = new Semaphore(0);

  /** How many messages that start with "n" have been handled. */
  static final AtomicLong COUNTED = new AtomicLong();

  static final int FLOOD_MESSAGES = 12;
  static final int FLOOD_BYTES = 60_000;

  private static final long serialVersionUID = 1;

  @Override
  public void initialize(Properties properties) {
    AppContext.getChannelManager().createChannel("all", null, Delivery.UNRELIABLE);
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Player(AppContext.getDataManager().createReference(session));
  }

  private record Player(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      ClientSession player = session.get();
      switch (message.get(0)) {
        case 'u' -> player.send(message, Delivery.UNRELIABLE);
        case 'o' -> player.send(message, Delivery.ORDERED_UNRELIABLE);
        case 'j' -> AppContext.getChannelManager().getChannel("all").join(player);
        case 'w' -> {
          WAITING.release();
          GATE.acquireUninterruptibly();
        }
        case 'n' -> COUNTED.incrementAndGet();
        case 'f' -> {
          for (int i = 0; i < FLOOD_MESSAGES; i++) {
            player.send(ByteBuffer.allocate(FLOOD_BYTES));
          }
          player.send(message, Delivery.UNRELIABLE);
        }
        default -> player.send(message);
      }
    }

    @Override
    public void disconnected(boolean graceful) {}
  }
}
