package io.sgs.app;

/**
 * Runs work that reaches outside the server, such as a payment or a web call. Get it with {@code
 * AppContext.getManager(Jobs.class)}.
 */
public interface Jobs {
  /**
   * Stores a job, in the state that it has at commit. It starts once this transaction is durable,
   * and outlives restarts.
   *
   * @return the job's idempotency key
   * @throws IllegalArgumentException if it is a {@link ManagedObject}, or its limits are out of
   *     range
   */
  String submit(Job<?> job);
}
