package io.sgs.engine.cluster;

import com.google.common.collect.Iterables;
import io.sgs.engine.boot.Assembly;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.LateSignal;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.session.Checkpoint;
import io.sgs.engine.session.DeliveryLog;
import io.sgs.engine.session.LoggedMessage;
import io.sgs.engine.session.ResumableConnection;
import io.sgs.engine.session.ResumeRecord;
import io.sgs.engine.session.Resumption;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.session.WaitingRequests;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.protocol.ResumeRequest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Brings sessions to this node of a cluster. Each comes by a {@link Move}, and then waits while
 * this stage fetches what its client may have missed. All that wait share one pass over each log.
 */
final class Moves implements Stage {
  /** A session that has moved here, at this position of the log. */
  record Arrival(
      Resumption resumption, LogRetention retention, long position, Move.@Nullable Caller caller) {}

  private record Retained(Resumption resumption, long position) {}

  private record Seen(Checkpoint checkpoint, long atNanos) {}

  private static final long CHECKPOINT_KEPT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long ASK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int MAX_FETCHED_TOGETHER = 4096;

  final Sessions sessions;
  final ClusterRouter router;
  final SharedStore store;
  private final DeliveryLog log;
  private final Scheduler scheduler;
  private final Clock clock;
  private final Map<Integer, Seen> checkpoints = new ConcurrentHashMap<>();
  private final Queue<Arrival> waiting = new ConcurrentLinkedQueue<>();
  private final LateSignal signal = new LateSignal();

  // This stage owns these.
  private final List<Arrival> fetching = new ArrayList<>();
  private final List<Retained> retained = new ArrayList<>();
  private long nextCheckNanos;

  Moves(SharedStore store, Assembly engine) {
    this.sessions = engine.sessions;
    this.router = (ClusterRouter) engine.router;
    this.store = store;
    this.log = engine.deliveryLog;
    this.scheduler = engine.scheduler;
    this.clock = engine.platform;
    this.nextCheckNanos = clock.nanoTime();
  }

  void start(Platform platform) {
    signal.bind(platform.startStage("moves", this));
  }

  /** Takes over a session of a node that has gone, and runs {@code done} as an effect. */
  void adopt(long sessionId, int from, Runnable done) {
    scheduler.submit(new Move(this, sessionId, from, done));
  }

  void resume(ResumableConnection connection, ResumeRequest request) {
    WaitingRequests requests = sessions.waitingRequests();
    if (requests.enter(connection)) {
      var caller = new Move.Caller(connection, request);
      scheduler.submit(
          new Move(this, caller, () -> requests.leave(connection.resumption().session())));
    } else {
      connection.cut();
    }
  }

  /** Ask this before the move commits. An older checkpoint only makes the fetch longer. */
  long floorOf(int node, long sessionId) {
    long now = clock.nanoTime();
    checkpoints.values().removeIf(seen -> now - seen.atNanos > CHECKPOINT_KEPT_NANOS);
    Seen seen = checkpoints.get(node);
    if (seen == null) {
      seen = new Seen(Checkpoint.read(store, node), now);
      checkpoints.put(node, seen);
    }
    return seen.checkpoint.positionOf(sessionId);
  }

  void fetchMissed(Arrival arrival) {
    waiting.add(arrival);
    signal.wake();
  }

  @Override
  public long step() {
    while (fetching.size() < MAX_FETCHED_TOGETHER && !waiting.isEmpty()) {
      fetching.add(waiting.remove());
    }
    if (fetching.isEmpty()) {
      return endRetentions();
    }
    try {
      fetch().forEach(Runnable::run);
      fetching.clear();
      return 0;
    } catch (StoreUnavailableException away) {
      return ASK_AGAIN_NANOS;
    }
  }

  /** Returns what lets each session go on. */
  private List<Runnable> fetch() {
    var byNode = new HashMap<Integer, MissedMessages>();
    var finishes = new ArrayList<Runnable>();
    long through = 0;
    for (Arrival arrival : fetching) {
      long id = arrival.resumption.session().id();
      var missed = new ArrayList<Collection<LoggedMessage>>();
      for (LogRetention.Stay stay : arrival.retention.stays()) {
        MissedMessages search =
            byNode.computeIfAbsent(stay.node(), node -> new MissedMessages(log, node));
        missed.add(search.add(id, stay));
      }
      // The count is final, now that the old home can commit nothing for the session.
      long handled = ResumeRecord.readHandled(store, id);
      finishes.add(() -> finish(arrival, Iterables.concat(missed), handled));
      through = Math.max(through, arrival.position);
    }
    for (MissedMessages search : byNode.values()) {
      search.run(store, through);
    }
    return finishes;
  }

  private void finish(Arrival arrival, Iterable<LoggedMessage> missed, long handled) {
    Move.Caller caller = arrival.caller;
    arrival.resumption.restore(
        missed,
        handled,
        () -> {
          if (caller != null && !caller.connection().isClosed()) {
            arrival.resumption.resume(caller.connection(), caller.request());
          }
        });
    retained.add(new Retained(arrival.resumption, arrival.position));
  }

  /** Frees the old homes' logs of the sessions whose clients have all that those logs held. */
  private long endRetentions() {
    long now = clock.nanoTime();
    if (now - nextCheckNanos >= 0) {
      nextCheckNanos = now + CHECK_NANOS;
      retained.removeIf(this::endIfAcknowledged);
    }
    return retained.isEmpty() || sessions.isStopping() ? IDLE : nextCheckNanos - now;
  }

  private boolean endIfAcknowledged(Retained each) {
    Session session = each.resumption.session();
    if (session.isEnding()) {
      return true;
    }
    boolean acknowledged = each.resumption.oldestPosition() > each.position;
    if (acknowledged) {
      session.add(new EndRetention(session));
    }
    return acknowledged;
  }
}
