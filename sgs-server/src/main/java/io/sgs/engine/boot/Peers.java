package io.sgs.engine.boot;

import io.sgs.engine.session.Connection;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * The other servers of this world, for the parts of an engine that put work on one of them. The
 * defaults are those of a lone server. Thread-safe, and no method waits for another server.
 */
public interface Peers {
  Peers NONE = new Peers() {};

  /**
   * Another node that takes new work.
   *
   * @param reachable whether it has an address to which clients can be sent
   * @param attributes what it had published at its last lease renewal
   */
  record Peer(int node, boolean reachable, Map<String, String> attributes) {}

  /**
   * Whether another server may still be working under this number. A node that joined too recently
   * to be known here counts as live.
   */
  default boolean isOtherLiveNode(int node) {
    return false;
  }

  /** Adds to what is run whenever another server has gone. The action must not block. */
  default void onNodeGone(Runnable action) {}

  default List<Peer> serving() {
    return List.of();
  }

  /**
   * Stands for the build that is serving here. A build that the world first ran later has a higher
   * number.
   */
  default int build() {
    return 0;
  }

  /** Adds to the attributes that the others are told with each renewal of this node's lease. */
  default void publish(Supplier<Map<String, String>> attributes) {}

  /** Whether the others know this node to be draining. */
  default boolean isDraining() {
    return false;
  }

  /**
   * Sets what is called ten times a second while this node drains and others serve. It is given the
   * number of players that may move each time, and must not block.
   */
  default void onDrain(LongConsumer shed) {}

  /** The other nodes that have a session of this name. The store confirms the answer. */
  default List<Integer> nodesOf(Transaction txn, String player) {
    return List.of();
  }

  /**
   * Sends another node a notice if the transaction commits. That node gets it once, as if it were
   * an effect at the transaction's place in its own commit order, unless it has gone.
   */
  default void tell(Transaction txn, int node, byte[] notice) {
    throw new IllegalStateException("A lone server has no node " + node + ".");
  }

  /** Sets who gets the notices for this node. Like an effect, the listener must not block. */
  default void onNotice(Consumer<byte[]> listener) {}

  /**
   * Tells a client to resume its session at another node, or else calls {@code refused} with a
   * sentence that says why it cannot.
   */
  default void send(Connection client, int node, Consumer<String> refused) {
    throw new IllegalStateException("A lone server has no node " + node + ".");
  }
}
