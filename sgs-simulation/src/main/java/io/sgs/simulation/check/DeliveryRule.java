package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.history.Op;
import java.util.HashSet;
import java.util.Set;

/**
 * A client hears only what is on disk already, in commit order and then call order. Only unreliable
 * messages may be left out, until the client stops or is told that its session is over.
 */
final class DeliveryRule implements Rule {
  static final Frame REPLACED =
      new Frame(Frame.Kind.DISCONNECTED, "", "You logged in somewhere else.");

  private final Peers peers;
  private final Set<Frame> orderedFarewells = new HashSet<>(Set.of(REPLACED));

  DeliveryRule(Peers peers) {
    this.peers = peers;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Received received) {
      receive(peers.get(received.connection()), received.frame());
    } else if (entry instanceof Entry.Attempted attempted) {
      for (Op op : attempted.attempt().ops()) {
        if (op instanceof Op.Kick kick && kick.reason() != null) {
          orderedFarewells.add(new Frame(Frame.Kind.DISCONNECTED, "", kick.reason()));
        }
      }
    } else if (entry instanceof Entry.Settled) {
      for (Peer peer : peers.where(each -> each.open)) {
        peer.owed.forEach(
            owed ->
                Breach.unless(
                    !owed.required(), "No progress: %s never got %s.", peer, owed.frame()));
      }
    }
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.Send send) {
      peers
          .connected(send.connection())
          .owe(new Frame(Frame.Kind.MESSAGE, "", send.text()), send.reliable());
    }
  }

  private void receive(Peer peer, Frame frame) {
    if (frame.kind() == Frame.Kind.REFUSED) {
      Breach.unless(
          peer.session == Peer.Session.NONE || peer.session == Peer.Session.REFUSED,
          "%s was refused after the game accepted it.",
          peer);
      peer.session = Peer.Session.REFUSED;
      return;
    }
    if (frame.kind() == Frame.Kind.RESUMED || frame.kind() == Frame.Kind.CANNOT_RESUME) {
      return; // These answer the client, and have no place in commit order.
    }
    if (frame.kind() == Frame.Kind.DISCONNECTED && !orderedFarewells.contains(frame)) {
      return; // A limit was passed, which no transaction decides.
    }
    for (Peer.Owed next = peer.owed.poll(); next != null; next = peer.owed.poll()) {
      if (next.frame().equals(frame)) {
        peer.receivedBytes += next.keptBytes();
        return;
      }
      Breach.unless(
          !next.required(), "%s got %s, where commit order gives %s.", peer, frame, next.frame());
    }
    throw new Breach("%s got %s, which no durable commit owes it.", peer, frame);
  }
}
