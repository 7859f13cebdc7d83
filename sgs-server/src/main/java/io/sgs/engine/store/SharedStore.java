package io.sgs.engine.store;

import io.sgs.engine.config.Config;
import io.sgs.engine.runtime.Signal;
import java.util.BitSet;
import java.util.List;

/**
 * One node's way to a store that several nodes share. Others write behind its back, so what it has
 * read may be stale, and every transaction is checked again as it is stored.
 *
 * <p>Each node has a <em>log</em> of the deliveries that it is to make. A batch adds its items to
 * the logs of all their nodes at once, at positions above all that those logs hold. So an item has
 * the same position in every log, and any two logs agree on the order of what they share.
 */
public interface SharedStore extends Store {
  /** Found through {@link ServiceLoader}, so that a single node needs no database driver. */
  interface Provider {
    /**
     * Joins the cluster, creating its tables if need be. Returns once no other node is starting.
     */
    SharedStore join(Config config);
  }

  /**
   * What became of a batch.
   *
   * @param refused the places in the batch of the transactions that left no trace
   * @param stale the keys over which they were refused
   * @param fresh the present versions of some of those
   * @param firstPosition that of the batch's first parcel. The rest follow, refused ones included.
   * @param logBefore where this node's log ended just before the batch
   * @param logAfter where it ended just after
   */
  record Answer(
      BitSet refused,
      List<Key> stale,
      List<Version> fresh,
      long firstPosition,
      long logBefore,
      long logAfter) {}

  /** An item of a log. */
  @SuppressWarnings("ArrayRecordComponent") // Items are never compared.
  record Mail(long position, byte[] item) {}

  /**
   * Some items of a log, oldest first, and in bounded memory.
   *
   * @param edge the bound to ask for the next page with
   */
  record Page(List<Mail> mail, long edge) {}

  /** This node's number, which no other has or will have. */
  int node();

  Cluster cluster();

  /**
   * As {@link #commit}. After a {@link StoreUnavailableException} the batch may have been stored
   * after all: pass the same one again, which finds out.
   */
  Answer submit(List<? extends StoreTransaction> batch, long applicationMillis);

  @Override
  default BitSet commit(List<? extends StoreTransaction> batch, long applicationMillis) {
    return submit(batch, applicationMillis).refused();
  }

  /** The start of this node's log between two batches' bounds. It is empty if nothing is there. */
  Page firstMail(long after, long through);

  /** The end of what any node's log has between two positions. It may reach back further. */
  Page lastMail(int node, long after, long through);

  /** Forgets this node's log up to a position. */
  void trimMail(long through);

  @Override
  default void discard(KeyRange range) {
    throw new UnsupportedOperationException("Deliveries are in logs here. Use trimMail.");
  }

  /** {@code signal} is woken, most times, when another node has added to this one's log. */
  void onMail(Signal signal);

  /** Asks the database, and never a cache. */
  ClassWriters classWriters(int classId);

  /** As {@link #scanOwn}, for any node. */
  List<Version> scanOwnedBy(int node, KeyRange range, int limit);

  @Override
  default List<Version> scanOwn(KeyRange range, int limit) {
    return scanOwnedBy(node(), range, limit);
  }
}
