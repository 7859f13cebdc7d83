package io.sgs.simulation.game;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.LogEntry;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.time.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts attempts into the history, and says which of them committed. */
public final class Recorder {
  /** An attempt that wrote nothing may pass the store by, and then counts once it is released. */
  private record Released(Recorder recorder, io.sgs.engine.commit.Attempt running)
      implements Effect {
    @Override
    public void apply() {
      if (running.writes().isEmpty() && running.logEntryOrNull() == null) {
        recorder.count(running);
      }
    }
  }

  private final Timeline timeline;
  private final List<Entry> history;
  private final Map<io.sgs.engine.commit.Attempt, Attempt> undecided = new HashMap<>();
  private final Map<Long, Integer> connectionsBySessionId = new HashMap<>();
  private final List<Serializer> builds = new ArrayList<>();
  private long lastId;

  public Recorder(Timeline timeline, List<Entry> history) {
    this.timeline = timeline;
    this.history = history;
  }

  /** Sequences start again with each boot, and what the last one left undecided is lost. */
  public void booting() {
    undecided.clear();
    history.add(new Entry.Booting());
  }

  /**
   * A lone server's disk calls this with a batch's final writes, so the engine has no say in when a
   * writing attempt counts. The batch is durable up to the latest commit that has a write in it.
   */
  public void durableThrough(List<Version> writes) {
    var inOrder = new TreeMap<Long, Runnable>();
    long last = 0;
    long lastPosition = 0;
    for (Version write : writes) {
      last = Math.max(last, write.sequence());
      if (write.key().space() == Space.DELIVERY) {
        lastPosition = Math.max(lastPosition, write.key().number());
      }
      if (removesSession(write)) {
        inOrder.put(write.sequence(), () -> swept(write));
      }
    }
    for (var running : undecided.keySet()) {
      if (running.sequence() > 0) {
        inOrder.put(running.sequence(), () -> count(running));
        // A record of the delivery log carries no sequence, but the position of its last item.
        LogEntry entry = running.logEntryOrNull();
        if (entry != null && entry.positionOf(0) > 0 && entry.positionOf(0) <= lastPosition) {
          last = Math.max(last, running.sequence());
        }
      }
    }
    inOrder.headMap(last, true).values().forEach(Runnable::run);
  }

  /** A shared store calls this with each transaction that it has accepted, in order. */
  public void durable(StoreTransaction transaction) {
    if (!count((io.sgs.engine.commit.Attempt) transaction)) {
      transaction.writes().stream().filter(Recorder::removesSession).forEach(this::swept);
    }
  }

  /** Returns false if the transaction ran no game code, or is counted already. */
  private boolean count(io.sgs.engine.commit.Attempt running) {
    Attempt attempt = undecided.remove(running);
    return attempt != null && history.add(new Entry.Committed(attempt));
  }

  private static boolean removesSession(Version write) {
    return write.key().space() == Space.LOGIN && !write.isPresent();
  }

  private void swept(Version removal) {
    history.add(
        new Entry.Swept(requireNonNull(connectionsBySessionId.get(removal.key().number()))));
  }

  Attempt begin(Cause cause) {
    var attempt =
        new Attempt(
            newId(), cause, build(), millis(), timeline.latestWallMillis(), new ArrayList<>());
    history.add(new Entry.Attempted(attempt));
    var running = requireNonNull(Transaction.currentOrNull()).attempt();
    undecided.put(running, attempt);
    running.add(new Released(this, running));
    return attempt;
  }

  /**
   * Numbers the current transaction's build from 1, or returns 0 outside a transaction. All builds
   * have the same classes here, but each has a serializer of its own.
   */
  int build() {
    Transaction txn = Transaction.currentOrNull();
    if (txn == null) {
      return 0;
    } else if (!builds.contains(txn.serializer())) {
      builds.add(txn.serializer());
    }
    return builds.indexOf(txn.serializer()) + 1;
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
