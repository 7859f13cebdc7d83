package io.sgs.engine.job;

import io.sgs.engine.runtime.Platform;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** The pool, with spare threads that are started only while stuck jobs hold the regular ones. */
final class JobThreads {
  private final Executor regular;
  private final Executor spare;
  private final AtomicInteger freeRegular;

  JobThreads(Platform platform, JobLimits limits) {
    this.regular = platform.startPool("job", limits.threads(), Integer.MAX_VALUE);
    this.spare = platform.startPool("job-spare", limits.maxStuck(), Integer.MAX_VALUE);
    this.freeRegular = new AtomicInteger(limits.threads());
  }

  /** Runs {@code work}, and then {@code afterwards} with its thread counted as free. */
  void run(Runnable work, Runnable afterwards) {
    boolean isRegular = freeRegular.getAndUpdate(free -> Math.max(0, free - 1)) > 0;
    try {
      (isRegular ? regular : spare)
          .execute(
              () -> {
                work.run();
                if (isRegular) {
                  freeRegular.incrementAndGet();
                }
                afterwards.run();
              });
    } catch (RejectedExecutionException closed) {
      // The server has stopped, and the job is still in the store for the next boot.
    }
  }
}
