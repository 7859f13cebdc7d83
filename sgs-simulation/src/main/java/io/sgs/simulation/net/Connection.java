package io.sgs.simulation.net;

import io.sgs.engine.runtime.Signal;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.time.Timeline;
import java.time.Duration;

/** A TCP connection, with what the network may do to it. */
public record Connection(int number, Pipe toServer, Pipe toClient) {
  /** When keep-alive tells the server that its peer has vanished. */
  static final Duration DEAD_PEER_TIMEOUT = Duration.ofSeconds(10);

  public void attachClient(Signal client) {
    toClient.reader = client;
  }

  /** The server still gets what was sent. */
  public void closeFromClient() {
    toServer.end();
    toClient.reset();
  }

  /** Each side gets what was on its way up to some byte, and then a reset. */
  public void cut() {
    toServer.reset();
    toClient.reset();
  }

  /** The client is gone without a word. The server writes on, until the window is full. */
  public void vanish() {
    toServer.reset();
    toServer.stall(DEAD_PEER_TIMEOUT.toNanos());
    toClient.stall(DEAD_PEER_TIMEOUT.toNanos());
  }

  public void slowDown(Dice dice) {
    (dice.chance(0.7) ? toClient : toServer)
        .stall(dice.spread(Timeline.MILLISECOND, 15 * Timeline.SECOND));
  }
}
