package io.sgs.engine.session;

import io.sgs.engine.txn.Transaction;

/** What sessions need of channels. */
public interface SessionChannels {
  void received(Transaction txn, SessionObject sender, long channelId, byte[] payload);

  /** Takes a session that is ending out of its channels. Its client is not told. */
  void leaveAll(Transaction txn, SessionObject session, boolean tellListeners);
}
