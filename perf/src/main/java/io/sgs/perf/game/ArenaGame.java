package io.sgs.perf.game;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.Task;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Real-time matches. Players steer; a periodic task per match moves them and broadcasts the state.
 * Each player's controls are an object of their own, so inputs never conflict with each other.
 */
public final class ArenaGame extends LoadGame {
  public static final int SEATS = 4;

  /** Match, seat and tick period. When the match is full, its channel says when tick 0 is due. */
  public static final byte JOIN = 1;

  /** Input number, then a step in x and in y. */
  public static final byte STEER = 2;

  /** Per seat: the count of inputs applied, negative if one came out of turn; x; y. */
  public static final int FIGHTER_BYTES = 12;

  /** The tick's number, then each seat. */
  public static final int STATE_BYTES = Integer.BYTES + SEATS * FIGHTER_BYTES;

  private static final long serialVersionUID = 1;

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Fighter(session);
  }

  private static final class Controls implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private int inputs;
    private byte stepX;
    private byte stepY;

    void steer(ByteBuffer input) {
      inputs = input.getInt() == inputs ? inputs + 1 : -1;
      stepX = input.get();
      stepY = input.get();
    }
  }

  private static final class Fighter extends Visitor {
    private static final long serialVersionUID = 1;

    private final ManagedReference<Controls> controls =
        AppContext.getDataManager().createReference(new Controls());
    private @Nullable ManagedReference<Match> match;

    Fighter(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      if (message.get() == STEER) {
        controls.getForUpdate().steer(message);
      } else if (match == null) {
        Match joined = Match.numbered(message.getInt());
        joined.seat(session(), controls, message.get(), message.getInt());
        match = AppContext.getDataManager().createReference(joined);
      }
    }

    @Override
    public void disconnected(boolean graceful) {
      if (match != null) {
        match.getForUpdate().leave();
      }
      AppContext.getDataManager().removeObject(controls.get());
    }
  }

  private static final class Match implements Task, ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final ManagedReference<Channel> channel;
    private final Map<Integer, ManagedReference<Controls>> seats = new HashMap<>();
    private final int[] x = new int[SEATS];
    private final int[] y = new int[SEATS];
    private @Nullable PeriodicTaskHandle ticks;
    private int present;
    private int tick;

    private Match(String name) {
      this.name = name;
      this.channel =
          AppContext.getDataManager()
              .createReference(
                  AppContext.getChannelManager().createChannel(name, null, Delivery.RELIABLE));
    }

    static Match numbered(int number) {
      String name = "match-" + number;
      try {
        return (Match) AppContext.getDataManager().getBindingForUpdate(name);
      } catch (NameNotBoundException e) {
        var match = new Match(name);
        AppContext.getDataManager().setBinding(name, match);
        return match;
      }
    }

    void seat(
        ClientSession player, ManagedReference<Controls> controls, int seat, int periodMillis) {
      seats.put(seat, controls);
      channel.get().join(player);
      if (++present == SEATS) {
        ticks = AppContext.getTaskManager().schedulePeriodicTask(this, periodMillis, periodMillis);
        channel.get().send(PingGame.dueTime(periodMillis));
      }
    }

    /** The first to leave ends the match, and the last clears it away. */
    void leave() {
      if (ticks != null) {
        ticks.cancel();
        ticks = null;
      }
      if (--present == 0) {
        DataManager data = AppContext.getDataManager();
        data.removeObject(channel.get());
        data.removeBinding(name);
        data.removeObject(this);
      }
    }

    @Override
    public void run() {
      ByteBuffer state = ByteBuffer.allocate(STATE_BYTES).putInt(tick++);
      for (int seat = 0; seat < SEATS; seat++) {
        Controls controls = requireNonNull(seats.get(seat)).get();
        x[seat] += controls.stepX;
        y[seat] += controls.stepY;
        state.putInt(controls.inputs).putInt(x[seat]).putInt(y[seat]);
      }
      channel.get().send(state.flip());
    }
  }
}
