package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedReference;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.Task;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives each player a periodic task. A player sends a delay and a period, is told when the first
 * ping is due, and then gets numbered pings.
 */
public final class PingGame extends LoadGame {
  private static final long serialVersionUID = 1;

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Subscriber(session);
  }

  /** The wall-clock time, in microseconds, at which a task scheduled now with this delay is due. */
  static ByteBuffer dueTime(long delayMillis) {
    Instant due = AppContext.getTaskManager().now().plusMillis(delayMillis);
    return ByteBuffer.allocate(Long.BYTES)
        .putLong(0, ChronoUnit.MICROS.between(Instant.EPOCH, due));
  }

  private static final class Subscriber extends Visitor {
    private static final long serialVersionUID = 1;

    private @Nullable PeriodicTaskHandle pings;

    Subscriber(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      int delayMillis = message.getInt();
      int periodMillis = message.getInt();
      if (pings == null) {
        pings =
            AppContext.getTaskManager()
                .schedulePeriodicTask(new Ping(session()), delayMillis, periodMillis);
        session().send(dueTime(delayMillis));
      }
    }

    @Override
    public void disconnected(boolean graceful) {
      if (pings != null) {
        pings.cancel();
      }
    }
  }

  private static final class Ping implements Task, Serializable {
    private static final long serialVersionUID = 1;

    private final ManagedReference<ClientSession> session;
    private int sent;

    Ping(ClientSession session) {
      this.session = AppContext.getDataManager().createReference(session);
    }

    @Override
    public void run() {
      ClientSession player = session.get();
      if (player.isConnected()) {
        player.send(ByteBuffer.allocate(Integer.BYTES).putInt(0, sent++));
      }
    }
  }
}
