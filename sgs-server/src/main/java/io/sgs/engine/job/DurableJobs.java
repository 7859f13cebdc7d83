package io.sgs.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.Job;
import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.LateSignal;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.schedule.Notifications;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps the index of jobs, and starts each when it is due and its queue has room. */
public final class DurableJobs {
  private static final long ASK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private record Add(DurableJobs jobs, Key key) implements Effect {
    @Override
    public void apply() {
      if (jobs.queues.waitingAt(key)) {
        jobs.wake();
      }
    }
  }

  final Scheduler scheduler;
  final Notifications notifications;
  final Alarms alarms;
  final JobQueues queues;
  final ThrottledLog log;
  private final Store store;
  private final ApplicationClock clock;
  final Platform platform;
  private final JobLimits limits;

  /** Tells this boot from those of all other worlds, copies of this one included. */
  private final String bootName;

  private final LateSignal dispatcher = new LateSignal();
  private volatile boolean stopped;
  private final AtomicBoolean queuesUnknown = new AtomicBoolean(true);

  public DurableJobs(
      Store store,
      Scheduler scheduler,
      ApplicationClock clock,
      Platform platform,
      Notifications notifications,
      JobLimits limits) {
    this.store = store;
    this.scheduler = scheduler;
    this.clock = clock;
    this.platform = platform;
    this.alarms = scheduler.alarms();
    this.notifications = notifications;
    this.limits = limits;
    this.queues = new JobQueues(limits);
    this.log = new ThrottledLog(DurableJobs.class, platform);
    this.bootName = platform.randomSeed() + " " + platform.wallMillis() + " " + platform.nanoTime();
  }

  /** Starts running jobs. Until then they can only be submitted. */
  public void start() {
    var threads = new JobThreads(platform, limits);
    dispatcher.bind(platform.startStage("jobs", () -> step(threads)));
  }

  private long step(JobThreads threads) {
    try {
      if (queuesUnknown.getAndSet(false)) {
        findQueues();
      }
      return stopped ? Stage.IDLE : dispatch(threads);
    } catch (StoreUnavailableException away) {
      queuesUnknown.set(true);
      return ASK_AGAIN_NANOS;
    }
  }

  /** Has the index read again, because it has gained jobs that no effect has announced. */
  public void reload() {
    queuesUnknown.set(true);
    wake();
  }

  /** Starts no more jobs. */
  public void stop() {
    stopped = true;
  }

  /** Whether no job is running within its time limit. */
  public boolean isIdle() {
    return queues.isIdle();
  }

  String submit(Transaction txn, Job<?> job, int queue) {
    long boxId = txn.objects().box(job);
    UUID id = UUID.nameUUIDFromBytes((bootName + " " + boxId).getBytes(UTF_8));
    add(txn, JobEntry.create(txn, queue, clock.millis(), boxId, id));
    return id.toString();
  }

  void retry(Transaction txn, JobEntry failed, Duration backoff) {
    long millis = backoff.toMillis();
    long jitterMillis = txn.random().nextLong(millis / 4 + 1);
    add(txn, failed.afterFailure(clock.millisRoundedUp() + millis + jitterMillis));
  }

  void wake() {
    dispatcher.wake();
  }

  private void add(Transaction txn, JobEntry entry) {
    Key key = entry.key();
    txn.attempt().write(key, entry.bytes());
    txn.attempt().add(new Add(this, key));
  }

  /** Reads the first entry of each queue, and skips the rest. */
  private void findQueues() {
    KeyRange all = KeyRange.all(Space.JOB);
    for (List<Version> first = store.scanOwn(all, 1); !first.isEmpty(); ) {
      Key key = first.get(0).key();
      queues.waitingAt(key);
      first = store.scanOwn(new KeyRange(JobEntry.endOf(JobEntry.queueOf(key)), all.to()), 1);
    }
  }

  /** Gives one queue a turn, in which it starts at most one job. */
  private long dispatch(JobThreads threads) {
    long now = clock.millis();
    Key from = queues.nextTurn(now);
    if (from == null) {
      long next = queues.nextMillis();
      return next == Long.MAX_VALUE ? Stage.IDLE : Math.max(1, clock.nanosUntil(next));
    }
    Key mark = from;
    try {
      List<Version> first =
          store.scanOwn(new KeyRange(from, JobEntry.endOf(JobEntry.queueOf(from))), 1);
      mark = first.isEmpty() ? null : first.get(0).key();
      if (mark != null && JobEntry.dueMillisOf(mark) <= now) {
        if (queues.take(mark)) {
          new JobRun(this, threads, JobEntry.read(first.get(0))).start();
        }
        mark = mark.successor();
      }
    } finally {
      if (mark != null) {
        queues.waitingAt(mark);
      }
    }
    return 0;
  }
}
