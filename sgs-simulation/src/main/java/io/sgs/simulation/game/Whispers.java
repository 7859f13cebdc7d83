package io.sgs.simulation.game;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.app.OnlinePlayers;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Op;
import org.jspecify.annotations.Nullable;

/** What one player's turn does to another's session. */
final class Whispers {
  private Whispers() {}

  static void send(Turn turn) {
    ClientSession session = findSomeone(turn);
    for (int left = turn.dice.between(1, 2); left > 0 && session != null; left--) {
      send(turn, session, pickDelivery(turn));
    }
  }

  static void send(Turn turn, ClientSession session, Delivery delivery) {
    String text = turn.messageText();
    session.send(turn.payload(text), delivery);
    turn.did(new Op.Send(connectionOf(session), text, delivery == Delivery.RELIABLE));
  }

  static void kick(Turn turn) {
    boolean kicks =
        turn.dice.chance(0.1) && !turn.isCalm() && !(turn.cause() instanceof Cause.Login);
    ClientSession session = kicks ? findSomeone(turn) : null;
    if (session == null) {
      return;
    }
    String reason = turn.dice.chance(0.5) ? "Kicked by " + turn.uniqueText() : null;
    if (reason == null) {
      AppContext.getDataManager().removeObject(session);
    } else {
      session.disconnect(reason);
    }
    turn.did(new Op.Kick(connectionOf(session), reason));
  }

  static @Nullable ClientSession findSomeone(Turn turn) {
    String player = turn.dice.pick(turn.workload.players());
    ClientSession session = AppContext.getManager(OnlinePlayers.class).find(player);
    turn.did(new Op.FindPlayer(player, session == null ? 0 : connectionOf(session)));
    return session;
  }

  static Delivery pickDelivery(Turn turn) {
    return turn.dice.chance(0.25) ? Delivery.ORDERED_UNRELIABLE : Delivery.RELIABLE;
  }

  static int connectionOf(ClientSession session) {
    return requireNonNull(session.getRemoteAddress()).getPort();
  }
}
