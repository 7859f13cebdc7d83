package io.sgs.simulation.client;

import io.sgs.engine.runtime.Stage;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.net.Connection;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.time.Actor;
import io.sgs.simulation.time.Timeline;
import java.util.List;

/**
 * One connection's client. While faults last it sends, leaves and suffers at random; after that it
 * only listens, and does as it is told.
 */
final class Client implements Stage {
  private final Connection connection;
  private final Timeline timeline;
  private final Dice dice;
  private final Faults faults;
  private final List<Entry> history;
  private final long thinkNanos;
  private final Wire wire = new Wire();
  private final Actor actor;
  private long nextMoveNanos;
  private int sent;
  private boolean accepted;
  private boolean loggingOut;
  private boolean closed;

  Client(
      Connection connection,
      Timeline timeline,
      Dice dice,
      Faults faults,
      List<Entry> history,
      long thinkNanos) {
    this.connection = connection;
    this.timeline = timeline;
    this.dice = dice;
    this.faults = faults;
    this.history = history;
    this.thinkNanos = thinkNanos;
    this.actor = timeline.start(this);
    connection.attachClient(actor);
  }

  void logIn(String player) {
    history.add(new Entry.Opened(connection.number(), player));
    boolean mistypes = !faults.haveStopped() && dice.chance(0.05);
    connection.toServer().write(Wire.login(player, mistypes ? "" : player));
  }

  /** A message is its number, and the seed of what the game is to do. */
  void send() {
    if (!accepted || loggingOut || closed) {
      return;
    }
    List<String> channels = wire.channels();
    String channel = !channels.isEmpty() && dice.chance(0.25) ? dice.pick(channels) : null;
    String padding =
        " ".repeat(!faults.haveStopped() && dice.chance(0.1) ? (int) dice.spread(1, 5000) : 0);
    history.add(new Entry.Sent(connection.number(), ++sent, channel));
    connection.toServer().write(wire.message(channel, sent + " " + dice.nextSeed() + padding));
  }

  void logOut() {
    if (accepted && !loggingOut && !closed) {
      loggingOut = true;
      history.add(new Entry.AskedToLogOut(connection.number()));
      connection.toServer().write(Wire.logout());
    }
  }

  boolean isClosed() {
    return closed;
  }

  @Override
  public long step() {
    for (Frame frame : wire.read(connection.toClient().read())) {
      history.add(new Entry.Received(connection.number(), frame));
      accepted |= frame.kind() == Frame.Kind.ACCEPTED;
    }
    if (connection.toClient().isExhausted()) {
      hangUp();
    } else if (!faults.haveStopped()) {
      move();
    }
    long untilMove = faults.haveStopped() ? IDLE : nextMoveNanos - timeline.nanoTime();
    return Math.min(untilMove, connection.toClient().nanosUntilNews());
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
      stop();
    }
  }

  private void hangUp() {
    connection.closeFromClient();
    stop();
  }

  private void stop() {
    closed = true;
    actor.stop();
    history.add(new Entry.Closed(connection.number()));
  }
}
