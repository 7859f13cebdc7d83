package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A live session's requests are all answered, in order, and succeed exactly if they commit. */
final class AnswerRule implements Rule {
  private final Peers peers;
  private final Map<Integer, ArrayDeque<Integer>> unanswered = new HashMap<>();
  private final Set<Cause> committed = new HashSet<>();
  private final Set<Cause> answered = new HashSet<>();

  AnswerRule(Peers peers) {
    this.peers = peers;
  }

  @Override
  public void begin(Attempt attempt) {
    Breach.unless(!answered.contains(attempt.cause()), "A request committed after its answer.");
    committed.add(attempt.cause());
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Asked asked) {
      waitingOn(asked.connection()).add(asked.number());
    } else if (entry instanceof Entry.Answered answer) {
      var cause = new Cause.Message(answer.connection(), answer.number());
      Breach.unless(
          Objects.equals(waitingOn(answer.connection()).poll(), answer.number()),
          "%s came out of turn.",
          answer);
      Breach.unless(
          answer.succeeded() == committed.contains(cause),
          "%s is not what became of the request.",
          answer);
      answered.add(cause);
    } else if (entry instanceof Entry.Settled) {
      for (Peer peer : peers.where(each -> each.open && each.isConnected())) {
        ArrayDeque<Integer> waiting = waitingOn(peer.connection);
        Breach.unless(waiting.isEmpty(), "No progress: %s has no answer to %s.", peer, waiting);
      }
    }
  }

  private ArrayDeque<Integer> waitingOn(int connection) {
    return unanswered.computeIfAbsent(connection, first -> new ArrayDeque<>());
  }
}
