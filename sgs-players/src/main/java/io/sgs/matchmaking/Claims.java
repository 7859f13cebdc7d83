package io.sgs.matchmaking;

import io.sgs.app.AppContext;
import io.sgs.app.CurrentTransaction;
import io.sgs.app.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The tasks that carry out a matchmaker's proposals. Each takes only what is still stored, so one
 * that is stale or repeated does no harm. Stored.
 */
final class Claims {
  private Claims() {}

  record StartMatch(String queue, List<String> keys) implements Task, Serializable {
    @Override
    public void run() {
      AppContext.getManager(CurrentTransaction.class).setName("sgs/matched");
      MatchQueue<?> rules = LocalQueues.get().rules(queue);
      if (rules != null) {
        start(rules, StoredQueue.named(queue));
      }
    }

    private <T extends Record & Serializable> void start(MatchQueue<T> rules, StoredQueue stored) {
      var found = new ArrayList<StoredTicket>();
      for (String key : keys) {
        if (stored.find(key) instanceof StoredTicket ticket) {
          found.add(ticket);
        }
      }
      List<Match.Team<T>> teams =
          found.size() < keys.size()
              ? null
              : Teams.balanced(rules, found.stream().map(StoredTicket::<T>ticket).toList());
      if (teams == null) {
        found.forEach(ticket -> stored.noteChange(ticket.key()));
        return;
      }
      found.forEach(ticket -> take(stored, ticket));
      rules.matched(new Match<>(teams, false));
    }
  }

  record Backfill(String queue, String offerKey, List<String> ticketKeys)
      implements Task, Serializable {
    @Override
    public void run() {
      AppContext.getManager(CurrentTransaction.class).setName("sgs/backfilled");
      MatchQueue<?> rules = LocalQueues.get().rules(queue);
      if (rules != null) {
        ticketKeys.forEach(key -> fill(rules, StoredQueue.named(queue), key));
      }
    }

    private <T extends Record & Serializable> void fill(
        MatchQueue<T> rules, StoredQueue stored, String ticketKey) {
      if (stored.find(offerKey) instanceof StoredOffer offer
          && stored.find(ticketKey) instanceof StoredTicket ticket
          && ticket.size() <= offer.size()) {
        StoredOffer.set(
            stored, offer.match, offer.team, offer.size() - ticket.size(), offer.ticket());
        take(stored, ticket);
        rules.backfilled(offer.match, offer.team, ticket.ticket());
      } else {
        stored.noteChange(offerKey);
        stored.noteChange(ticketKey);
      }
    }
  }

  /** The time tells an offer from a later one for the same team. */
  record TimeOut(String queue, String key, long sinceMillis) implements Task, Serializable {
    @Override
    public void run() {
      StoredQueue stored = StoredQueue.named(queue);
      StoredEntry entry = stored.find(key);
      if (entry instanceof StoredTicket ticket) {
        ticket.remove(stored, LeftQueueReason.TIMED_OUT);
      } else if (entry != null && entry.ticket().since().toEpochMilli() == sinceMillis) {
        stored.remove(entry);
      }
    }
  }

  /** A rule's exception is thrown from here, so that it is reported and the queue goes on. */
  record ReportFailure(String queue, String stackTrace) implements Task, Serializable {
    @Override
    public void run() {
      throw new IllegalStateException("A rule of the queue " + queue + " threw " + stackTrace);
    }
  }

  private static void take(StoredQueue queue, StoredTicket ticket) {
    ticket.remove(queue, LeftQueueReason.MATCHED);
    StoredParty.clearReadyMarks(ticket.players().get(0));
  }
}
