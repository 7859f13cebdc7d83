package io.sgs.perf.rooms;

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
import io.sgs.app.Task;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Skirmish without rooms, built as the scenario {@code arena} is. Each input is a transaction on
 * its player's own object, and a periodic task for each match stores the tick and broadcasts it.
 */
public final class DurableGame extends RoomGame {
  private static final long serialVersionUID = 1;

  @Override
  ClientSessionListener newPlayer(ManagedReference<ClientSession> session) {
    return new Player(session);
  }

  /** A player's latest input. */
  static final class Controls implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    float dx;
    float dy;
    float aim;
    boolean fire;
  }

  private static final class Player implements ClientSessionListener, Serializable {
    private static final long serialVersionUID = 1;

    private final ManagedReference<ClientSession> session;
    private final ManagedReference<Controls> controls =
        AppContext.getDataManager().createReference(new Controls());
    private @Nullable ManagedReference<Match> match;

    Player(ManagedReference<ClientSession> session) {
      this.session = session;
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      switch (message.get()) {
        case INPUT -> {
          Controls latest = controls.getForUpdate();
          latest.dx = message.getFloat();
          latest.dy = message.getFloat();
          latest.aim = message.getFloat();
          latest.fire = message.get() != 0;
        }
        case JOIN -> {
          Match joined = Match.named("match-" + message.getInt());
          joined.seat(session.get(), controls);
          match = AppContext.getDataManager().createReference(joined);
        }
        default -> {
          long originNanos = requireNonNull(match).get().originNanos;
          session.get().send(ByteBuffer.allocate(Long.BYTES).putLong(0, originNanos));
        }
      }
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  private static final class Match implements Task, ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private final ManagedReference<Channel> channel;
    private final List<ManagedReference<Controls>> seats = new ArrayList<>();
    private final PlainSkirmish rules = new PlainSkirmish();
    private final long originNanos =
        ChronoUnit.NANOS.between(Instant.EPOCH, AppContext.getTaskManager().now());
    private int tick;

    private Match(Channel channel) {
      this.channel = AppContext.getDataManager().createReference(channel);
    }

    static Match named(String name) {
      DataManager data = AppContext.getDataManager();
      try {
        return (Match) data.getBindingForUpdate(name);
      } catch (NameNotBoundException e) {
        var match =
            new Match(AppContext.getChannelManager().createChannel(name, null, Delivery.RELIABLE));
        data.setBinding(name, match);
        AppContext.getTaskManager().schedulePeriodicTask(match, TICK_MILLIS, TICK_MILLIS);
        return match;
      }
    }

    void seat(ClientSession player, ManagedReference<Controls> controls) {
      seats.add(controls);
      rules.addFighter();
      channel.get().join(player);
    }

    @Override
    public void run() {
      rules.tick(seats.stream().map(ManagedReference::get).toList());
      channel.get().send(rules.state(++tick));
    }
  }
}
