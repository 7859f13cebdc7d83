package io.sgs.engine.cluster;

import com.google.common.hash.Hashing;
import io.sgs.engine.runtime.LateSignal;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Takes over from nodes that have gone, together with the other survivors: first their tasks and
 * jobs, then their sessions. A node is forgotten once nobody needs its log. Every step is a
 * transaction that may be repeated, so a survivor that dies half way leaves nothing undone.
 */
final class Failover implements Stage {
  private static final int SESSIONS_PER_PAGE = 1024;
  private static final long ASK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final SharedStore store;
  private final Cluster cluster;
  private final Moves moves;
  private final Runnable onWorkAdopted;
  private final AtomicInteger moving = new AtomicInteger();

  /** For each node, its sessions that this round has yet to look at. Owned by this stage. */
  private final Map<Integer, KeyRange> unseen = new HashMap<>();

  /**
   * The nodes for which an adoption had no answer. It may commit at any time until its node is
   * removed. Owned by this stage.
   */
  private final Set<Integer> unanswered = new HashSet<>();

  private final LateSignal signal = new LateSignal();
  private volatile boolean idle;
  private volatile boolean stopped;

  Failover(SharedStore store, Moves moves, Runnable onWorkAdopted) {
    this.store = store;
    this.cluster = store.cluster();
    this.moves = moves;
    this.onWorkAdopted = onWorkAdopted;
  }

  void start(Platform platform) {
    signal.bind(platform.startStage("failover", this));
  }

  /** Call this when the members may have changed. */
  void wake() {
    signal.wake();
  }

  void stop() {
    stopped = true;
  }

  /** Whether this node has taken its share of all that it knows to be left. */
  boolean isIdle() {
    return idle;
  }

  @Override
  public long step() {
    if (stopped || moving.get() > 0) {
      return IDLE;
    }
    if (!unanswered.isEmpty()) {
      unanswered.removeIf(cluster::isRemoved);
      onWorkAdopted.run();
    }
    List<Cluster.Member> members = cluster.members();
    List<Integer> survivors = idsOf(members, Cluster.State.SERVING);
    if (survivors.isEmpty()) {
      survivors = idsOf(members, Cluster.State.DRAINING);
    }
    try {
      boolean busy = false;
      if (survivors.contains(store.node())) {
        for (int gone : idsOf(members, Cluster.State.GONE)) {
          busy |= adoptWork(gone) || adoptSessions(gone, survivors);
        }
      }
      idle = !busy;
      return busy ? 0 : IDLE;
    } catch (StoreUnavailableException away) {
      return ASK_AGAIN_NANOS;
    }
  }

  private boolean adoptWork(int gone) {
    try {
      boolean adopted = cluster.adoptWork(gone);
      if (adopted) {
        onWorkAdopted.run();
      }
      return adopted;
    } catch (StoreUnavailableException away) {
      unanswered.add(gone);
      throw away;
    }
  }

  /**
   * Each survivor takes the sessions whose ids fall to it. Returns whether this one has more to do.
   */
  private boolean adoptSessions(int gone, List<Integer> survivors) {
    KeyRange all = KeyRange.all(Space.LOGIN);
    KeyRange range = unseen.getOrDefault(gone, all);
    List<Version> page = store.scanOwnedBy(gone, range, SESSIONS_PER_PAGE);
    if (page.isEmpty()) {
      // In this order, every session that has left the node has its LogRetention stored.
      if (unseen.remove(gone) == null && LogRetention.floorOf(store, gone).isEmpty()) {
        cluster.remove(gone);
      }
      return false;
    }
    unseen.put(gone, range.after(page.get(page.size() - 1).key()));
    for (Version login : page) {
      long id = login.key().number();
      if (survivors.get(Hashing.consistentHash(id, survivors.size())) == store.node()) {
        moving.incrementAndGet();
        moves.adopt(id, gone, this::moved);
      }
    }
    return true;
  }

  private void moved() {
    if (moving.decrementAndGet() == 0) {
      wake();
    }
  }

  private static List<Integer> idsOf(List<Cluster.Member> members, Cluster.State state) {
    return members.stream().filter(node -> node.state() == state).map(Cluster.Member::id).toList();
  }
}
