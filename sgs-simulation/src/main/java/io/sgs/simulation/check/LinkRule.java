package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import java.util.HashMap;
import java.util.Map;

/**
 * A resumable session's {@code dropped} and {@code resumed} calls alternate, unless the game fails
 * one. Its client is told of a return only once that is durable, and its position never falls.
 */
final class LinkRule implements Rule {
  private final Peers peers;
  private final FailureRule failures;
  private final Map<Peer, Integer> untoldReturns = new HashMap<>();
  private final Map<Peer, Long> positions = new HashMap<>();

  LinkRule(Peers peers, FailureRule failures) {
    this.peers = peers;
    this.failures = failures;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.OptedIn optedIn) {
      peers.get(optedIn.connection()).resumable = true;
    } else if (entry instanceof Entry.Reached reached) {
      Peer peer = peers.get(reached.connection());
      Long before = positions.put(peer, reached.position());
      Breach.unless(
          before == null || before <= reached.position(), "The position of %s fell.", peer);
    } else if (entry instanceof Entry.Received received
        && received.frame().kind() == Frame.Kind.RESUMED) {
      Peer peer = peers.get(received.connection());
      Breach.unless(
          untoldReturns.merge(peer, -1, Integer::sum) >= 0 || failedToResume(peer),
          "%s is back, with no durable resumed call.",
          peer);
    } else if (entry instanceof Entry.Settled) {
      for (Peer peer : peers.where(each -> each.open && each.isConnected() && each.dropped)) {
        Breach.unless(failedToResume(peer), "No progress: %s stays dropped.", peer);
      }
    }
  }

  @Override
  public void begin(Attempt attempt) {
    if (attempt.cause() instanceof Cause.Dropped dropped) {
      Peer peer = peers.connected(dropped.connection());
      Breach.unless(peer.resumable, "%s was dropped, though it cannot resume.", peer);
      Breach.unless(!peer.dropped || failedToResume(peer), "%s was dropped twice in a row.", peer);
      peer.dropped = true;
    } else if (attempt.cause() instanceof Cause.Resumed resumed) {
      Peer peer = peers.connected(resumed.connection());
      Breach.unless(
          peer.dropped || failures.hasFailed(new Cause.Dropped(peer.connection)),
          "%s resumed without being dropped.",
          peer);
      peer.dropped = false;
      untoldReturns.merge(peer, 1, Integer::sum);
    } else if (attempt.cause() instanceof Cause.Message message) {
      Peer peer = peers.get(message.connection());
      Breach.unless(!peer.dropped || failedToResume(peer), "%s was heard while dropped.", peer);
    }
  }

  private boolean failedToResume(Peer peer) {
    return failures.hasFailed(new Cause.Resumed(peer.connection));
  }
}
