package io.sgs.service;

import io.sgs.auth.Identity;

/** Tells a service what the calling thread is doing, and finds other services. */
public interface TransactionProxy {
  /**
   * Returns the same object throughout one attempt.
   *
   * @throws io.sgs.app.TransactionNotActiveException if this thread has none
   */
  Transaction getCurrentTransaction();

  /** Whether this thread is running a transaction. */
  boolean inTransaction();

  /** Whom the current transaction or scheduled task runs for; elsewhere, the system's identity. */
  Identity getCurrentOwner();

  /**
   * Finds a built-in service, or one of the game's that has been constructed.
   *
   * @throws java.util.MissingResourceException unless exactly one is of this type
   */
  <T extends Service> T getService(Class<T> type);
}
