package io.sgs.engine.cluster;

import com.google.common.primitives.Ints;
import io.sgs.engine.session.ChannelObject;
import io.sgs.engine.session.Dispatcher;
import io.sgs.engine.session.Output;
import io.sgs.engine.session.Router;
import io.sgs.engine.session.SessionObject;
import io.sgs.engine.txn.Transaction;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A router that also logs whatever must reach another node. A session's record names its node, and
 * a channel's lists the nodes that have had members. Every send reads those records, so the store
 * confirms where a message goes.
 */
final class ClusterRouter extends Router {
  private final int node;
  private final Cluster cluster;

  ClusterRouter(Dispatcher dispatcher, SharedStore store) {
    super(dispatcher);
    this.node = store.node();
    this.cluster = store.cluster();
  }

  @Override
  protected void toSession(Transaction txn, SessionObject to, Output output, boolean logged) {
    int home = to.home().node();
    if (logged || home != node) {
      logFor(txn, output, home);
    } else {
      super.toSession(txn, to, output, false);
    }
  }

  @Override
  protected void join(Transaction txn, ChannelObject channel, SessionObject session) {
    addNode(channel, session.home().node());
    super.join(txn, channel, session);
  }

  @Override
  protected void leave(Transaction txn, ChannelObject channel, long sessionId) {
    SessionObject session = SessionObject.connected(txn, sessionId);
    if (session != null && !session.isResumable()) {
      toSession(txn, session, new Output.Leave(sessionId, channel.info(), true), false);
    } else {
      super.leave(txn, channel, sessionId);
    }
  }

  @Override
  protected boolean mustLog(ChannelObject channel) {
    int[] nodes = channel.nodes();
    return nodes.length != 1 || nodes[0] != node || super.mustLog(channel);
  }

  @Override
  protected void logBroadcast(Transaction txn, ChannelObject channel, Output message) {
    logFor(txn, message, channel.nodes());
  }

  /** Adds {@code output} to the logs of these nodes. */
  void logFor(Transaction txn, Output output, int... nodes) {
    byte[] item = log(txn, output, Ints.contains(nodes, node));
    txn.attempt().charge(item.length * Math.max(0, nodes.length - 2));
    SpeculativeAttempt.of(txn).addLogItem(new StoreTransaction.AddressedItem(item, nodes));
  }

  /** Has broadcasts go to a node from now on, and no longer to those that have been removed. */
  void addNode(ChannelObject channel, int added) {
    if (!Ints.contains(channel.nodes(), added)) {
      IntStream kept = Arrays.stream(channel.nodes()).filter(old -> !cluster.isRemoved(old));
      channel.setNodes(IntStream.concat(kept, IntStream.of(added)).toArray());
    }
  }
}
