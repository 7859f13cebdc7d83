package io.sgs.engine.session;

import io.sgs.app.ClientSession;
import io.sgs.engine.txn.Transaction;
import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * Loads a channel's members one by one, passing over any that this transaction has since
 * disconnected.
 */
final class MemberIterator implements Iterator<ClientSession> {
  private final Transaction txn;
  private final long[] sessionIds;
  private int position;

  MemberIterator(Transaction txn, long[] sessionIds) {
    this.txn = txn;
    this.sessionIds = sessionIds;
  }

  @Override
  public boolean hasNext() {
    txn.check();
    while (position < sessionIds.length
        && SessionObject.connected(txn, sessionIds[position]) == null) {
      position++;
    }
    return position < sessionIds.length;
  }

  @Override
  public ClientSession next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return (ClientSession) txn.objects().get(sessionIds[position++]);
  }
}
