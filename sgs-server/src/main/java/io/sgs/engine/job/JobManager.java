package io.sgs.engine.job;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.app.ManagedObject;
import io.sgs.engine.txn.Transaction;

/** The game's way in. */
public final class JobManager implements Jobs {
  private final DurableJobs jobs;

  public JobManager(DurableJobs jobs) {
    this.jobs = jobs;
  }

  @Override
  public String submit(Job<?> job) {
    Transaction txn = Transaction.current();
    if (requireNonNull(job, "job") instanceof ManagedObject) {
      throw new IllegalArgumentException(
          "The job %s is a ManagedObject, which cannot be used outside a transaction. Submit a plain job that holds a reference to it."
              .formatted(job.getClass().getName()));
    }
    JobPlan.of(job, 0);
    int queue = JobEntry.queueNumber(requireNonNull(job.queue(), "queue()"));
    return ((JobManager) txn.managers().getManager(Jobs.class)).jobs.submit(txn, job, queue);
  }
}
