package io.sgs.engine.resume;

import com.google.common.collect.Iterables;
import io.sgs.engine.delivery.Checkpoint;
import io.sgs.engine.delivery.Logged;
import io.sgs.engine.delivery.Retrieval;
import io.sgs.engine.delivery.Trail;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.session.WaitingRequests;
import io.sgs.engine.store.SharedStore;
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
public final class Moves implements Stage {
  /** A session that has moved here, at this position of the log. */
  record Arrival(
      ResumableSession session, Trail trail, long position, Move.@Nullable Caller caller) {}

  private record Seen(Checkpoint checkpoint, long atNanos) {}

  private static final long CHECKPOINT_KEPT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long ASK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int MAX_FETCHED_TOGETHER = 4096;

  final Resumption resumption;
  final SharedStore store;
  private final Scheduler scheduler;
  private final Clock clock;
  private final Map<Integer, Seen> checkpoints = new ConcurrentHashMap<>();
  private final Queue<Arrival> waiting = new ConcurrentLinkedQueue<>();
  private final List<Arrival> fetching = new ArrayList<>(); // owned by this stage
  private volatile Signal signal = Signal.NONE;

  public Moves(Resumption resumption, SharedStore store, Scheduler scheduler, Clock clock) {
    this.resumption = resumption;
    this.store = store;
    this.scheduler = scheduler;
    this.clock = clock;
  }

  public void start(Platform platform) {
    signal = platform.startStage("moves", this);
  }

  /** Takes over a session of a node that has gone, and runs {@code done} as an effect. */
  public void adopt(long sessionId, int from, Runnable done) {
    scheduler.submit(new Move(this, sessionId, from, done));
  }

  void resume(ResumableConnection connection, ResumeRequest request) {
    WaitingRequests requests = resumption.sessions().waitingRequests();
    if (requests.enter(connection)) {
      var caller = new Move.Caller(connection, request);
      scheduler.submit(new Move(this, caller, () -> requests.leave(connection.resumable)));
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
      return IDLE;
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
    var byNode = new HashMap<Integer, Retrieval>();
    var finishes = new ArrayList<Runnable>();
    long through = 0;
    for (Arrival arrival : fetching) {
      long id = arrival.session.id();
      var missed = new ArrayList<Collection<Logged>>();
      for (Trail.Stay stay : arrival.trail.stays()) {
        Retrieval retrieval =
            byNode.computeIfAbsent(stay.node(), node -> new Retrieval(resumption.log(), node));
        missed.add(retrieval.add(id, stay));
      }
      // It is final, now that the old home can commit nothing for the session.
      long handled = ResumeRecord.readHandled(store, id);
      finishes.add(() -> arrival.session.arrive(arrival, Iterables.concat(missed), handled));
      through = Math.max(through, arrival.position);
    }
    for (Retrieval retrieval : byNode.values()) {
      retrieval.run(store, through);
    }
    return finishes;
  }
}
