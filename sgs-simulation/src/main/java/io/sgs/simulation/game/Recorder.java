package io.sgs.simulation.game;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreTransaction;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.time.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Puts attempts into the history, and says which of them committed. */
public final class Recorder {
  private final Timeline timeline;
  private final List<Entry> history;
  private final IdentityHashMap<StoreTransaction, Attempt> undecided = new IdentityHashMap<>();
  private final Map<Long, Integer> connectionsBySessionId = new HashMap<>();
  private long lastId;

  public Recorder(Timeline timeline, List<Entry> history) {
    this.timeline = timeline;
    this.history = history;
  }

  /** The disk calls this, so the engine has no say in when a writing attempt counts. */
  public void durable(StoreTransaction transaction) {
    Attempt attempt = undecided.remove(transaction);
    if (attempt != null) {
      history.add(new Entry.Committed(attempt));
      return;
    }
    for (Version write : transaction.writes()) {
      if (write.key().space() == Space.LOGIN && !write.isPresent()) {
        history.add(
            new Entry.Swept(requireNonNull(connectionsBySessionId.get(write.key().number()))));
      }
    }
  }

  Attempt begin(Cause cause) {
    var attempt =
        new Attempt(newId(), cause, millis(), timeline.latestWallMillis(), new ArrayList<>());
    history.add(new Entry.Attempted(attempt));
    var running = requireNonNull(Transaction.currentOrNull()).attempt();
    undecided.put(running, attempt);
    running.onRelease(
        () -> {
          if (running.writes().isEmpty()) {
            durable(running); // It may have passed the store by.
          }
        },
        0);
    return attempt;
  }

  void sessionCreated(long sessionId, int connection) {
    connectionsBySessionId.put(sessionId, connection);
  }

  void note(Entry entry) {
    history.add(entry);
  }

  long newId() {
    return ++lastId;
  }

  long millis() {
    return timeline.nanoTime() / Timeline.MILLISECOND;
  }
}
