package io.sgs.matchmaking;

import io.sgs.app.ClientSession;
import io.sgs.records.Api;
import io.sgs.records.Feature;

/** What all queues share: their messages, and the tie between a ticket and a session. */
final class WaitingPlayers implements Feature {
  static final Feature FEATURE = new WaitingPlayers();

  private WaitingPlayers() {}

  @Override
  public void declare(Api api) {
    api.handle(LeaveQueue.class, (session, leave) -> MatchQueue.cancel(session.getName()));
    api.event(LeftQueue.class);
    api.mirror(MatchQueue.STATUS);
  }

  /** The game may have made the ticket while its player was away. */
  @Override
  public void joined(ClientSession session) {
    String queue = MatchQueue.queueOf(session.getName());
    if (queue != null) {
      MatchQueue.STATUS.map(queue).subscribe(session);
    }
  }

  @Override
  public void left(String player) {
    MatchQueue.cancel(player);
  }
}
