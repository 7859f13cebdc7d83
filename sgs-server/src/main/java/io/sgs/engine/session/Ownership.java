package io.sgs.engine.session;

import io.sgs.engine.txn.Transaction;

/**
 * Says which sessions are this server's. The defaults are those of a server that has its store to
 * itself, and so owns every session.
 */
public interface Ownership {
  Ownership SOLE = new Ownership() {};

  /** The number under which this server's sessions are stored. */
  default int node() {
    return Home.LONE_NODE;
  }

  /**
   * Whether a login may ask the game now. Otherwise this has added an effect that leads to {@link
   * Session#queueLogin} or {@link Session#refuseLogin}.
   */
  default boolean admits(Transaction txn, Session newcomer) {
    return true;
  }

  default boolean owns(Session session, Transaction txn) {
    return true;
  }

  default boolean owns(Session session, SessionObject stored) {
    return true;
  }

  default void loggedIn(Transaction txn, String name, long sessionId) {}

  default void madeUnresumable(Transaction txn, SessionObject session) {}

  default void departed(Transaction txn, String name, long sessionId) {}
}
