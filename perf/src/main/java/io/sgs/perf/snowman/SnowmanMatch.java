package io.sgs.perf.snowman;

import static com.google.common.base.Preconditions.checkState;

import io.sgs.example.snowman.Messages;
import io.sgs.example.snowman.Point;
import io.sgs.example.snowman.Team;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A Snowman match as one player has heard it. What the rules forbid is an IllegalStateException.
 */
final class SnowmanMatch {
  static final int NOBODY = 0;
  private static final int FULL_HEALTH = 100;
  private static final int DAMAGE = 10;
  private static final int FIRST_FLAG_ID = 100;
  private static final int SNOWMAN = 0;
  private static final int FLAG = 1;

  /** Positions are worked out from the last walk, as the server does. */
  final class Figure {
    final int id;
    private int health = FULL_HEALTH;
    private Point from;
    private Point to;
    private long startNanos;

    Figure(int id, Point at) {
      this.id = id;
      from = at;
      to = at;
    }

    boolean isAlive() {
      return health > 0;
    }

    double size() {
      return (200 - health) / 100.0;
    }

    Point position(long nowNanos) {
      double length = distance(from, to);
      double walked = 2 / size() * pace * (nowNanos - startNanos) / 1e9;
      if (walked >= length) {
        return to;
      }
      double share = walked / length;
      return new Point(
          from.x() + (to.x() - from.x()) * share, from.y() + (to.y() - from.y()) * share);
    }

    private void walk(Point start, Point end, long nowNanos) {
      from = start;
      to = end;
      startNanos = nowNanos;
    }

    private void standAt(Point point) {
      walk(point, point, 0);
    }
  }

  /** A team's flag. */
  static final class Flag {
    final int id;
    final Point home;
    Point lying;
    int carrierId = NOBODY;

    Flag(int id, Point home) {
      this.id = id;
      this.home = home;
      lying = home;
    }
  }

  private final List<Figure> figures = new ArrayList<>();
  private final List<Flag> flags = new ArrayList<>();
  private int pace = 1;
  private boolean started;
  private boolean over;

  static double distance(Point a, Point b) {
    return Math.sqrt((a.x() - b.x()) * (a.x() - b.x()) + (a.y() - b.y()) * (a.y() - b.y()));
  }

  boolean isPlaying() {
    return started && !over;
  }

  List<Figure> figures() {
    return figures;
  }

  Figure figure(int id) {
    for (Figure figure : figures) {
      if (figure.id == id) {
        return figure;
      }
    }
    throw new IllegalStateException("snowman " + id + " is not in the match");
  }

  /** The flag that this snowman defends. */
  Flag flagOf(int id) {
    return flags.get(Team.of(id) == Team.RED ? 0 : 1);
  }

  /** The flag that this snowman is after. */
  Flag prizeOf(int id) {
    return flagOf(id + 1);
  }

  /** Reads the fields of an ADDMOB. */
  void add(ByteBuffer message) {
    int id = message.getInt();
    Point at = Messages.readPoint(message);
    int kind = message.getInt();
    if (kind == SNOWMAN) {
      figures.add(new Figure(id, at));
    } else if (kind == FLAG) {
      checkState(id == FIRST_FLAG_ID + flags.size(), "flag %s came out of turn", id);
      flags.add(new Flag(id, at));
    }
  }

  void start(int newPace) {
    checkState(!started && flags.size() == 2, "the match started twice, or without its flags");
    started = true;
    pace = newPace;
  }

  /** Reads the fields of an event of play. */
  void hear(byte opcode, ByteBuffer message, long nowNanos) {
    checkState(isPlaying() || opcode == Messages.REMOVEMOB, "opcode %s came outside play", opcode);
    int id = message.getInt();
    switch (opcode) {
      case Messages.MOVEMOB ->
          living(id).walk(Messages.readPoint(message), Messages.readPoint(message), nowNanos);
      case Messages.STOPMOB -> living(id).standAt(Messages.readPoint(message));
      case Messages.ATTACKED ->
          attacked(living(id), living(message.getInt()), message.getInt(), nowNanos);
      case Messages.ATTACHOBJ -> attached(id, living(message.getInt()));
      case Messages.RESPAWN -> respawned(id, Messages.readPoint(message));
      case Messages.REMOVEMOB -> {
        dropFlag(figure(id), nowNanos);
        figures.remove(figure(id));
      }
      case Messages.ENDGAME -> {
        checkState(flags.get(1 - id).carrierId != NOBODY, "a team won without the flag");
        over = true;
      }
      default ->
          throw new IllegalStateException("opcode " + opcode + " does not belong on the channel");
    }
    checkState(!message.hasRemaining(), "opcode %s came with bytes to spare", opcode);
  }

  private Figure living(int id) {
    Figure figure = figure(id);
    checkState(figure.isAlive(), "snowman %s took part after it had fallen", id);
    return figure;
  }

  private void attacked(Figure thrower, Figure target, int damage, long nowNanos) {
    checkState(Team.of(thrower.id) != Team.of(target.id), "a snowman threw at its own team");
    checkState(damage == 0 || damage == DAMAGE, "a throw did %s damage", damage);
    thrower.standAt(thrower.position(nowNanos));
    if (damage > 0) {
      target.standAt(target.position(nowNanos));
      target.health -= damage;
      if (!target.isAlive()) {
        dropFlag(target, nowNanos);
      }
    }
  }

  private void dropFlag(Figure carrier, long nowNanos) {
    Flag flag = prizeOf(carrier.id);
    if (flag.carrierId == carrier.id) {
      flag.carrierId = NOBODY;
      flag.lying = carrier.position(nowNanos);
    }
  }

  private void attached(int flagId, Figure carrier) {
    Flag flag = prizeOf(carrier.id);
    checkState(
        flag.id == flagId && flag.carrierId == NOBODY, "flag %s was not there to take", flagId);
    flag.carrierId = carrier.id;
  }

  private void respawned(int id, Point at) {
    if (id >= FIRST_FLAG_ID) {
      Flag flag = flags.get(id - FIRST_FLAG_ID);
      checkState(flag.carrierId == NOBODY, "flag %s went home while it was carried", id);
      flag.lying = at;
    } else {
      Figure figure = figure(id);
      checkState(!figure.isAlive(), "snowman %s respawned without falling", id);
      figure.health = FULL_HEALTH;
      figure.standAt(at);
    }
  }
}
