package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.history.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A player has one session at a time, and each session one {@code disconnected} call. Once faults
 * stop, a login is answered as the duplicate policy says, and its session lasts until it logs out.
 */
final class SessionRule implements Rule {
  private final Peers peers;
  private final FailureRule failures;
  private final Set<Peer> mustLastUntilLogout = new HashSet<>();
  private final Set<Peer> mustBeRefused = new HashSet<>();
  private boolean newcomerReplaces;
  private boolean calm;

  SessionRule(Peers peers, FailureRule failures) {
    this.peers = peers;
    this.failures = failures;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Began began) {
      newcomerReplaces = began.newcomerReplaces();
    } else if (entry instanceof Entry.Calmed) {
      calm = true;
    } else if (entry instanceof Entry.Opened opened) {
      Peer peer = peers.add(opened);
      if (calm) {
        (newcomerReplaces || onlineAs(peer.player) == 0 ? mustLastUntilLogout : mustBeRefused)
            .add(peer);
      }
    } else if (entry instanceof Entry.AskedToLogOut logout) {
      peers.get(logout.connection()).askedToLogOut = true;
    } else if (entry instanceof Entry.Received received
        && received.frame().kind() == Frame.Kind.LOGGED_OUT) {
      mustLastUntilLogout.remove(peers.get(received.connection()));
    } else if (entry instanceof Entry.Dismissed dismissed) {
      mustLastUntilLogout.remove(peers.get(dismissed.connection())); // EndingRule judges it.
    } else if (entry instanceof Entry.Closed closed) {
      Peer peer = peers.get(closed.connection());
      Breach.unless(
          !mustLastUntilLogout.contains(peer), "With no fault left, the server closed %s.", peer);
      peer.open = false;
    } else if (entry instanceof Entry.Swept swept) {
      sweep(peers.get(swept.connection()));
    } else if (entry instanceof Entry.Settled) {
      for (Peer peer :
          peers.where(
              each -> each.open ? !each.isConnected() || each.askedToLogOut : each.isStored())) {
        throw new Breach(
            "No progress: %s stays %s, and its session %s.",
            peer, peer.open ? "open" : "closed", peer.session);
      }
    }
  }

  @Override
  public void begin(Attempt attempt) {
    if (attempt.cause() instanceof Cause.Login login) {
      logIn(peers.get(login.connection()));
    } else if (attempt.cause() instanceof Cause.Disconnect disconnect) {
      Peer peer = peers.get(disconnect.connection());
      Breach.unless(
          !disconnect.graceful() || (peer.askedToLogOut && peer.isConnected()),
          "The game heard of a logout that never was.");
      depart(peer, disconnect.graceful());
    }
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.FindPlayer find) {
      int online = onlineAs(find.player());
      Breach.unless(
          find.connection() == online,
          "Not serializable: %s, where commit order gives %d.",
          find,
          online);
    } else if (op instanceof Op.Kick kick) {
      Peer peer = peers.connected(kick.connection());
      peer.end(Peer.Session.KICKED);
      if (kick.reason() != null) {
        peer.owe(new Frame(Frame.Kind.DISCONNECTED, "", kick.reason()), true);
      }
    } else if (op instanceof Op.Refuse && attempt.cause() instanceof Cause.Login login) {
      Peer peer = peers.get(login.connection());
      peer.end(Peer.Session.REFUSED);
      peer.owed.clear();
    }
  }

  private void logIn(Peer peer) {
    Breach.unless(
        peer.session == Peer.Session.NONE,
        "%s logged in, though its session is %s.",
        peer,
        peer.session);
    Breach.unless(
        !mustBeRefused.contains(peer),
        "%s displaced its player's session, against the policy.",
        peer);
    List<Peer> earlier = peers.where(each -> each.isStored() && each.player.equals(peer.player));
    Breach.unless(
        earlier.isEmpty(), "%s logged in before the game heard the end of %s.", peer, earlier);
    peer.session = Peer.Session.CONNECTED;
    peer.owe(Frame.of(Frame.Kind.ACCEPTED), true);
  }

  private void sweep(Peer peer) {
    boolean gracefulCallFailed = failures.hasFailed(new Cause.Disconnect(peer.connection, true));
    Breach.unless(
        gracefulCallFailed || failures.hasFailed(new Cause.Disconnect(peer.connection, false)),
        "The session of %s was removed without its disconnected call.",
        peer);
    depart(peer, gracefulCallFailed);
  }

  private void depart(Peer peer, boolean graceful) {
    Breach.unless(
        peer.isStored(), "%s was disconnected, though its session is %s.", peer, peer.session);
    if (peer.isConnected() && graceful) {
      peer.owe(Frame.of(Frame.Kind.LOGGED_OUT), true);
    } else if (peer.isConnected() && newcomerReplaces) {
      peer.owe(DeliveryRule.REPLACED, true);
    }
    peer.end(Peer.Session.GONE);
  }

  private int onlineAs(String player) {
    List<Peer> online = peers.where(peer -> peer.isConnected() && peer.player.equals(player));
    return online.isEmpty() ? 0 : online.get(0).connection;
  }
}
