package io.sgs.perf.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.CurrentServer;
import io.sgs.app.ManagedReference;
import io.sgs.engine.rooms.RoomStore;
import io.sgs.example.skirmish.Arena;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.game.UpdateGame;
import io.sgs.perf.generator.EpochClock;
import io.sgs.rooms.Room;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Properties;

/**
 * Seats each player in the room that they ask for, which is a match of Skirmish that never ends.
 * Clients with other names play {@code transfer} or {@code update} beside the rooms.
 */
public class RoomGame implements AppListener, Serializable {
  public static final String PLAYER_PREFIX = "fighter-";

  /** If this setting is given, the other clients play {@code update}. */
  public static final String UPDATES_KEY = "load.updates";

  /**
   * Asks for a seat. It gives the room's number, its size, and a baseline's bytes for each tick.
   */
  public static final byte JOIN = 1;

  /** Asks when tick 0 was due, had none been skipped. The answer is on the {@link EpochClock}. */
  public static final byte ORIGIN = 2;

  /** Gives dx, dy, aim and fire, to a server that does not take the packets of rooms. */
  public static final byte INPUT = 3;

  public static final int TICK_MILLIS = 1000 / Arena.TICKS_PER_SECOND;

  private static final long serialVersionUID = 1;

  @Override
  public final void initialize(Properties properties) {
    new TransferGame().initialize(properties);
  }

  @Override
  public final ClientSessionListener loggedIn(ClientSession session) {
    if (session.getName().startsWith(PLAYER_PREFIX)) {
      return newPlayer(AppContext.getDataManager().createReference(session));
    }
    return CurrentServer.get().setting(UPDATES_KEY) != null
        ? new UpdateGame().loggedIn(session)
        : new TransferGame().loggedIn(session);
  }

  ClientSessionListener newPlayer(ManagedReference<ClientSession> session) {
    return new Player(this, session);
  }

  protected Room<?> newRoom(int players) {
    return new Arena(Integer.MAX_VALUE);
  }

  private record Player(RoomGame game, ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      String name = session.get().getName();
      if (message.get() == JOIN) {
        RoomHandle room =
            Rooms.named("room-" + message.getInt(), () -> game.newRoom(message.getInt()));
        room.seat(name, new Arena.Entrant(name, Arena.ORANGE + room.players().size() % 2));
      } else {
        long id = requireNonNull(Rooms.roomOf(name)).id();
        long originNanos = EpochClock.at(AppContext.getManager(RoomStore.class).originNanos(id));
        session.get().send(ByteBuffer.allocate(Long.BYTES).putLong(0, originNanos));
      }
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  /** Takes the seat of a player who leaves, and closes the room behind its last player. */
  public static final class Churning extends RoomGame {
    private static final long serialVersionUID = 1;

    @Override
    ClientSessionListener newPlayer(ManagedReference<ClientSession> session) {
      return new Leaver(super.newPlayer(session), session.get().getName());
    }
  }

  private record Leaver(ClientSessionListener player, String name)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      player.receivedMessage(message);
    }

    @Override
    public void disconnected(boolean graceful) {
      RoomHandle room = Rooms.roomOf(name);
      if (room != null && room.unseat(name) && room.players().isEmpty()) {
        room.close();
      }
    }
  }
}
