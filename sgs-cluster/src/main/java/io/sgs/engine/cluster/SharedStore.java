package io.sgs.engine.cluster;

import io.sgs.engine.boot.Topology;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One node's way to a store that several nodes share. Others write behind its back, so what it has
 * read may be stale, and every transaction is checked again as it is stored.
 *
 * <p>Each node has a <em>log</em> of the deliveries that it is to make. A batch adds its items to
 * the logs of all their nodes at once, at positions above all that those logs hold. So an item has
 * the same position in every log, and any two logs agree on the order of what they share.
 */
public interface SharedStore extends Store, Topology.Provider {
  /**
   * What became of a batch.
   *
   * @param refused the places in the batch of the transactions that left no trace
   * @param blocked those of them that wrote a key which another node has claimed
   * @param stale the keys over which they were refused
   * @param fresh the present versions of some of those
   * @param changes some of what other nodes have written lately
   * @param firstPosition that of the batch's first item. The rest follow, refused ones included.
   * @param logBefore where this node's log ended just before the batch
   * @param logAfter where it ended just after
   */
  record Answer(
      BitSet refused,
      BitSet blocked,
      List<Key> stale,
      List<Version> fresh,
      Map<Key, Change> changes,
      long firstPosition,
      long logBefore,
      long logAfter) {}

  /** An item of a log. */
  @SuppressWarnings("ArrayRecordComponent") // Items are never compared.
  record LogRecord(long position, byte[] item) {}

  /**
   * Some items of a log, oldest first, and in bounded memory.
   *
   * @param edge the bound to ask for the next page with
   */
  record Page(List<LogRecord> records, long edge) {}

  /**
   * How many may read at once.
   *
   * @param connections how many queries
   * @param waitingAttempts how many attempts may wait for them with a stand-in, from 1 to 64
   */
  record ReadLimits(int connections, int waitingAttempts) {}

  /** {@link #skim} and {@link #readFirst} may end an answer once it has this many bytes. */
  int PAGE_BYTES = 1 << 20;

  /** Whether the store may have ended this answer for its size. */
  static boolean fillsPage(List<Version> answer) {
    long bytes = 0;
    for (Version version : answer) {
      byte[] value = version.bytes();
      bytes += version.key().encodedBytes() + (value == null ? 0 : value.length);
    }
    return bytes >= PAGE_BYTES;
  }

  ReadLimits readLimits();

  /** Reads the first of these keys in one round trip: at least one, and as many as fill a page. */
  List<Version> readFirst(List<Key> keys);

  /** This node's number, which no other has or will have. */
  int node();

  Cluster cluster();

  /**
   * Makes transactions durable, in order, together with the application time. Those that read
   * something stale are refused, and so is whatever depends on those or read what they wrote.
   *
   * <p>After a {@link StoreUnavailableException} the batch may have been stored after all: pass the
   * same one again, which finds out.
   */
  Answer submit(List<? extends StoreTransaction> batch, long applicationMillis);

  /**
   * Waits for the other nodes that take {@link Turns}, and returns what they have changed. The turn
   * lasts until the next {@link #submit} or {@link #endTurn}. Returns null if there is no turn to
   * be had soon. Only the writer calls this and the methods after it, up to {@link #readSmall}.
   */
  @Nullable Map<Key, Change> awaitTurn();

  void endTurn();

  /**
   * Makes or extends this node's one {@linkplain Claims claim}. Every batch that commits after this
   * call respects it, unless its node has an older claim.
   *
   * @param age for how long the claim's event has starved, which ranks a new claim
   * @param term how soon the claim lapses, unless it is renewed
   */
  void claim(ClaimedKeys keys, Duration age, Duration term);

  void renewClaim(Duration term);

  void dropClaim();

  /** The keys of those versions that are not the store's latest. */
  List<Key> staleAmong(List<Version> versions);

  /** Reads many keys at once. It may leave out any, such as those with large values. */
  List<Version> readSmall(List<Key> keys);

  @Override
  default void commit(List<Version> writes, long applicationMillis) {
    throw new UnsupportedOperationException("Writes must be checked here. Use submit.");
  }

  @Override
  default Topology topology() {
    return new ClusterTopology(this);
  }

  /** The start of this node's log between two batches' bounds. It is empty if nothing is there. */
  Page readLog(long after, long through);

  /** The end of what any node's log has between two positions. It may reach back further. */
  Page readLogBackwards(int node, long after, long through);

  /** Forgets this node's log up to a position. */
  void trimLog(long through);

  @Override
  default void discard(KeyRange range) {
    throw new UnsupportedOperationException("Deliveries are in logs here. Use trimLog.");
  }

  /** {@code signal} is woken, most times, when another node has added to this one's log. */
  void onLogGrowth(Signal signal);

  /** The record of the build that this node joined with. {@link #classId} is that build's. */
  NodeBuild firstBuild();

  /** As {@link #scanOwn}, for any node. */
  List<Version> scanOwnedBy(int node, KeyRange range, int limit);

  @Override
  default List<Version> scanOwn(KeyRange range, int limit) {
    return scanOwnedBy(node(), range, limit);
  }
}
