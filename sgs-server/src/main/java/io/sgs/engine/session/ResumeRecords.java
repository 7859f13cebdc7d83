package io.sgs.engine.session;

import io.sgs.engine.txn.Transaction;

/** What sessions need of the records by which some of them can be resumed. */
public interface ResumeRecords {
  /** Whether the session is resumable and has no link. */
  boolean isDropped(Transaction txn, long sessionId);

  /** Makes a session that is ending one that cannot be resumed. */
  void delete(Transaction txn, long sessionId, Home home);
}
