package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;

/** A client's messages commit in the order sent, each once, with no reliable one left out. */
final class InboxRule implements Rule {
  private final Peers peers;
  private final FailureRule failures;

  InboxRule(Peers peers, FailureRule failures) {
    this.peers = peers;
    this.failures = failures;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Sent sent) {
      peers.get(sent.connection()).unhandled.add(sent);
    } else if (entry instanceof Entry.Confirmed confirmed) {
      passOver(peers.get(confirmed.connection()), confirmed.number() + 1);
    } else if (entry instanceof Entry.Settled) {
      peers.where(peer -> peer.open).forEach(peer -> passOver(peer, Integer.MAX_VALUE));
    }
  }

  @Override
  public void begin(Attempt attempt) {
    if (attempt.cause() instanceof Cause.Message message) {
      Peer peer = peers.connected(message.connection());
      passOver(peer, message.number());
      Entry.Sent sent = peer.unhandled.poll();
      if (sent == null || sent.number() != message.number()) {
        throw new Breach("A message was handled twice, out of order, or without being sent.");
      }
      Breach.unless(
          sent.channel() == null || peer.channels.contains(sent.channel()),
          "%s was heard from a non-member.",
          sent);
      peer.steadyChannels.addAll(peer.channels);
    } else if (attempt.cause() instanceof Cause.Disconnect disconnect && disconnect.graceful()) {
      passOver(peers.get(disconnect.connection()), Integer.MAX_VALUE);
    }
  }

  /**
   * Drops the messages below {@code number}, each of which needs a reason not to have committed.
   */
  private void passOver(Peer peer, int number) {
    while (!peer.unhandled.isEmpty() && peer.unhandled.element().number() < number) {
      Entry.Sent sent = peer.unhandled.remove();
      Breach.unless(
          !sent.reliable()
              || failures.hasFailed(new Cause.Message(sent.connection(), sent.number()))
              || (sent.channel() != null && !peer.steadyChannels.contains(sent.channel())),
          "%s was lost, or overtaken by what followed it.",
          sent);
    }
  }
}
