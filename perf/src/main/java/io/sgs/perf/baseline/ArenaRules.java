package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.ArenaGame;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

final class ArenaRules implements Rules {
  private final Map<String, Match> matches = new ConcurrentHashMap<>();

  @Override
  public void message(Peer peer, ByteBuf in, int at, int length) {
    if (peer.state() instanceof Fighter fighter) {
      fighter.steer(in.getInt(at + 1), in.getByte(at + 5), in.getByte(at + 6));
    } else {
      matches
          .computeIfAbsent("match-" + in.getInt(at + 1), Match::new)
          .seat(peer, in.getByte(at + 5), in.getInt(at + 6));
    }
  }

  @Override
  public void disconnected(Peer peer) {
    if (peer.state() instanceof Fighter fighter) {
      fighter.match.end();
    }
  }

  private static final class Fighter {
    private final Match match;
    private int inputs;
    private int stepX;
    private int stepY;
    private int x;
    private int y;

    Fighter(Match match) {
      this.match = match;
    }

    synchronized void steer(int input, int newStepX, int newStepY) {
      inputs = input == inputs ? inputs + 1 : -1;
      stepX = newStepX;
      stepY = newStepY;
    }

    synchronized void move(ByteBuf state) {
      x += stepX;
      y += stepY;
      state.writeInt(inputs).writeInt(x).writeInt(y);
    }
  }

  private static final class Match {
    private final Room room;
    private final Map<Integer, Fighter> seats = new TreeMap<>();
    private @Nullable Future<?> ticks;
    private int tick;

    Match(String name) {
      room = new Room(name);
    }

    synchronized void seat(Peer peer, int seat, int periodMillis) {
      var fighter = new Fighter(this);
      peer.setState(fighter);
      seats.put(seat, fighter);
      room.join(peer);
      if (seats.size() == ArenaGame.SEATS) {
        room.send(out -> out.writeLong(PingRules.dueMicros(periodMillis)));
        ticks = peer.every(periodMillis, periodMillis, this::tick);
      }
    }

    private synchronized void tick() {
      room.send(
          state -> {
            state.writeInt(tick++);
            seats.values().forEach(fighter -> fighter.move(state));
          });
    }

    synchronized void end() {
      if (ticks != null) {
        ticks.cancel(false);
      }
    }
  }
}
