package io.sgs.simulation.client;

import static java.util.Objects.requireNonNull;

import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.net.Connection;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.time.Actor;
import io.sgs.simulation.time.Timeline;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One session's client. While faults last it sends, leaves and suffers at random; after that it
 * only listens, and does as it is told.
 */
abstract class Client {
  /** That of the connection on which it logs in. */
  final int number;

  final Timeline timeline;
  final Dice dice;
  final Faults faults;
  final List<Entry> history;
  final Wire wire = new Wire();
  private final long thinkNanos;
  private final Actor actor;
  private final @Nullable Records records;
  private final @Nullable RoomPlayer room;
  private Connection connection;
  private long nextMoveNanos;
  private int sent;
  private boolean accepted;
  private boolean loggingOut;
  private boolean closed;

  Client(Connection connection, Surroundings around) {
    this.number = connection.number();
    this.connection = connection;
    this.timeline = around.timeline();
    this.dice = around.dice();
    this.faults = around.faults();
    this.history = around.history();
    this.thinkNanos = around.thinkNanos();
    this.records = around.layers().records() ? new Records(this) : null;
    this.room = around.layers().rooms() ? new RoomPlayer(this, around) : null;
    this.actor = timeline.start(this::step);
    connection.attachClient(actor);
  }

  abstract void sendLogin(String name, String password);

  abstract void sendMessage(int message, @Nullable String channel, String text, boolean mustArrive);

  abstract void sendLogout();

  /** Takes in what has come, and returns how long it may sleep. */
  abstract long listen();

  /** Its link has gone silent, and the server does not know. */
  abstract void linkVanished();

  final void logIn(String player) {
    history.add(new Entry.Opened(number, player));
    boolean mistypes = !faults.haveStopped() && dice.chance(0.05);
    sendLogin(player, mistypes ? "" : player);
  }

  /** A message is its number, and the seed of what the game is to do. */
  final void send() {
    if (!accepted || loggingOut || closed) {
      return;
    }
    if (records != null && dice.chance(0.5)) {
      records.play(sent + 1);
      return;
    }
    List<String> channels = wire.channels().stream().filter(name -> !Records.owns(name)).toList();
    String channel = !channels.isEmpty() && dice.chance(0.25) ? dice.pick(channels) : null;
    String padding =
        " ".repeat(!faults.haveStopped() && dice.chance(0.1) ? (int) dice.spread(1, 5000) : 0);
    sent++;
    sendMessage(sent, channel, sent + " " + dice.nextSeed() + padding, false);
  }

  final void sendJson(String json) {
    if (loggingOut || closed) {
      throw new IllegalStateException("The client is leaving.");
    }
    sent++;
    sendMessage(sent, null, sent + " " + dice.nextSeed() + " " + json, true);
  }

  final void logOut() {
    if (accepted && !loggingOut && !closed) {
      loggingOut = true;
      history.add(new Entry.AskedToLogOut(number));
      sendLogout();
    }
  }

  final boolean isClosed() {
    return closed;
  }

  final boolean isLoggingOut() {
    return loggingOut;
  }

  final Connection connection() {
    return connection;
  }

  final void switchTo(Connection next) {
    connection = next;
    wire.forgetUnread();
    if (room != null) {
      room.linkChanged();
    }
    next.attachClient(actor);
  }

  final void write(byte[] frame) {
    connection.toServer().write(frame);
  }

  final void received(Frame frame) {
    if (records != null && records.take(frame)) {
      return;
    }
    history.add(new Entry.Received(number, frame));
    accepted |= frame.kind() == Frame.Kind.ACCEPTED;
    if (room != null
        && (frame.kind() == Frame.Kind.ACCEPTED || frame.kind() == Frame.Kind.RESUMED)) {
      room.greet();
    }
  }

  /** Takes a frame of rooms, from its opcode on. */
  final void receivedFromRoom(ByteBuffer body) {
    requireNonNull(room, "A client that sent no hello got a room's packet.")
        .take(body.position(1).slice());
  }

  final long millis() {
    return timeline.nanoTime() / Timeline.MILLISECOND;
  }

  private long step() {
    long untilNews = listen();
    if (room != null && !closed) {
      untilNews = Math.min(untilNews, room.step());
    }
    if (closed || faults.haveStopped()) {
      return untilNews;
    }
    move();
    return Math.min(untilNews, nextMoveNanos - timeline.nanoTime());
  }

  private void move() {
    if (timeline.nanoTime() >= nextMoveNanos) {
      // One that has nothing to say waits longer, and leaves the steps to others.
      nextMoveNanos =
          timeline.nanoTime()
              + dice.spread(thinkNanos / 10, thinkNanos * 10) * (accepted && !loggingOut ? 1 : 5);
      for (long burst = dice.chance(0.15) ? dice.spread(2, 12) : 1; burst > 0; burst--) {
        send();
      }
      if (dice.chance(0.02)) {
        logOut();
      } else if (dice.chance(0.01)) {
        hangUp();
        return;
      }
    }
    if (faults.strikes(Fault.CUT_LINK)) {
      connection.cut();
    } else if (faults.strikes(Fault.SLOW_LINK)) {
      connection.slowDown(dice);
    } else if (faults.strikes(Fault.HALF_OPEN_LINK)) {
      connection.vanish();
      linkVanished();
    }
  }

  final void hangUp() {
    connection.closeFromClient();
    stop();
  }

  final void stop() {
    closed = true;
    actor.stop();
    history.add(new Entry.Closed(number));
  }
}
