package io.sgs.app;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Work outside any transaction, and what to do about its outcome inside one. {@link #run} is called
 * at least once; then exactly one of the two callbacks is. Each call is made on a fresh copy of the
 * job as it was submitted. Its {@link ManagedReference}s work only in the callbacks.
 *
 * @param <R> the result, which is not stored, and should be immutable
 */
public interface Job<R extends @Nullable Object> extends Serializable {
  /**
   * Does the work, and may block. An exception leads to another attempt, unless it is an {@link
   * ExceptionRetryStatus} that answers false. So does a crash, even one after this has returned.
   *
   * @param key a UUID that is the same for every attempt, and that no other job in any world has.
   *     Pass it on, so that the other side can recognize a repeat.
   */
  R run(String key) throws Exception;

  /** Called in a transaction with what {@link #run} returned. */
  void succeeded(R result);

  /**
   * Called in a transaction with the last attempt's exception, which is a {@link
   * java.util.concurrent.TimeoutException} if it ran out of time. The other side may have acted
   * even so.
   */
  void failed(Throwable cause);

  /** How many attempts may fail before the job does. Those cut short by a restart do not count. */
  default int maxAttempts() {
    return 10;
  }

  /** How long one attempt may take. Then its thread is interrupted, and its outcome ignored. */
  default Duration timeLimit() {
    return Duration.ofSeconds(30);
  }

  /**
   * The wait after this many failures, to which the server adds up to a quarter at random. By
   * default 1 s, doubling up to 5 minutes.
   */
  default Duration backoff(int failures) {
    return Duration.ofSeconds(Math.min(300, 1L << Math.min(failures - 1, 9)));
  }

  /**
   * Names the line that this job waits in. Queues share the threads fairly, so give each outside
   * system its own. By default each class of job has one.
   */
  default String queue() {
    return getClass().getName();
  }
}
