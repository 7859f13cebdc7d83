package io.sgs.engine.session;

import io.sgs.engine.delivery.Recipient;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ChannelInfo;
import java.util.List;

/** What sessions need of channels. */
public interface SessionChannels {
  void received(Transaction txn, SessionObject sender, long channelId, byte[] payload);

  /** Puts a session back in its channels before a boot's first transaction, and returns them. */
  List<ChannelInfo> rejoin(Store store, long sessionId, Recipient session);

  /** Has the session's channels send to this node, to which it is moving, and returns them. */
  List<ChannelInfo> bringHere(Transaction txn, long sessionId);

  /** Called as an effect, to put a session that has moved here in one of its channels. */
  void rejoin(ChannelInfo channel, long sessionId, Recipient session);

  /** Takes a session that is ending out of its channels. Its client is not told. */
  void leaveAll(Transaction txn, SessionObject session, boolean tellListeners);
}
