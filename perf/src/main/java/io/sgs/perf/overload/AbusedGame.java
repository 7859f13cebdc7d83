package io.sgs.perf.overload;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.IdentityImpl;
import io.sgs.auth.NamePasswordCredentials;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import javax.security.auth.login.LoginException;

/** Keeps a score for each player, and misbehaves on request. */
public final class AbusedGame implements AppListener, Serializable {
  private static final long serialVersionUID = 1;
  private static final int NEWS_BYTES = 4096;
  private static final int HOT_SCORES = 4;

  /** A message is one of these and a number, and is answered with the player's new score. */
  enum Move {
    PLAY,
    JOIN_RELIABLE,
    JOIN_UNRELIABLE,
    /** Broadcasts the number on both channels. */
    ANNOUNCE,
    /** Spins until the wall clock reaches the number. */
    SPIN,
    RECURSE,
    /** Dawdles between reading and writing what every other such move writes. */
    CONFLICT,
    /** Starts a task that schedules two of its kind, until the wall clock reaches the number. */
    BREED,
    STORE_TOO_LARGE,
    STORE_TOO_DEEP
  }

  /** Takes a tenth of a second to refuse any password, and lets in those who have none. */
  public static final class SlowAuthenticator implements IdentityAuthenticator {
    public SlowAuthenticator(Properties unused) {}

    @Override
    public String[] getSupportedCredentialTypes() {
      return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
    }

    @Override
    public Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException {
      var login = (NamePasswordCredentials) credentials;
      if (login.getPassword().length > 0) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
        throw new LoginException();
      }
      return new IdentityImpl(login.getName());
    }
  }

  private static final class Score implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    long points;
  }

  private record Hoard(Object content) implements ManagedObject, Serializable {}

  private record Breeder(long untilMillis) implements Task, Serializable {
    @Override
    public void run() {
      for (int i = 0; i < 2 && System.currentTimeMillis() < untilMillis; i++) {
        AppContext.getTaskManager().scheduleTask(this);
      }
    }
  }

  @Override
  public void initialize(Properties properties) {
    for (Delivery delivery : List.of(Delivery.RELIABLE, Delivery.UNRELIABLE)) {
      AppContext.getChannelManager().createChannel(delivery.name(), null, delivery);
    }
    for (int i = 0; i < HOT_SCORES; i++) {
      AppContext.getDataManager().setBinding("hot." + i, new Score());
    }
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    DataManager data = AppContext.getDataManager();
    return new Player(data.createReference(session), data.createReference(new Score()));
  }

  private record Player(ManagedReference<ClientSession> session, ManagedReference<Score> score)
      implements ClientSessionListener, Serializable {
    private static final Move[] MOVES = Move.values();

    @Override
    public void receivedMessage(ByteBuffer message) {
      make(MOVES[message.get()], message.getLong());
      long points = ++score.getForUpdate().points;
      session.get().send(ByteBuffer.allocate(Long.BYTES).putLong(0, points));
    }

    private void make(Move move, long number) {
      DataManager data = AppContext.getDataManager();
      switch (move) {
        case PLAY -> {}
        case JOIN_RELIABLE -> channel(Delivery.RELIABLE).join(session.get());
        case JOIN_UNRELIABLE -> channel(Delivery.UNRELIABLE).join(session.get());
        case ANNOUNCE -> {
          ByteBuffer news = ByteBuffer.allocate(NEWS_BYTES).putLong(0, number);
          channel(Delivery.RELIABLE).send(null, news.duplicate());
          channel(Delivery.UNRELIABLE).send(null, news);
        }
        case SPIN -> spinUntil(number);
        case RECURSE -> recurse(0);
        case CONFLICT -> {
          for (int i = 0; i < HOT_SCORES; i++) {
            ((Score) data.getBinding("hot." + Math.floorMod(number + i, HOT_SCORES))).points++;
            spinUntil(System.currentTimeMillis() + 1);
          }
        }
        case BREED -> AppContext.getTaskManager().scheduleTask(new Breeder(number));
        case STORE_TOO_LARGE -> data.createReference(new Hoard(new byte[9 << 20]));
        case STORE_TOO_DEEP -> {
          Object[] nest = {};
          for (int i = 0; i < 100_000; i++) {
            nest = new Object[] {nest};
          }
          data.createReference(new Hoard(nest));
        }
      }
    }

    @Override
    public void disconnected(boolean graceful) {
      AppContext.getDataManager().removeObject(score.get());
    }
  }

  private static Channel channel(Delivery delivery) {
    return AppContext.getChannelManager().getChannel(delivery.name());
  }

  private static void spinUntil(long millis) {
    while (System.currentTimeMillis() < millis) {
      Thread.onSpinWait();
    }
  }

  private static int recurse(int depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + 1;
  }
}
