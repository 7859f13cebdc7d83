package io.sgs.engine.boot;

import com.github.benmanes.caffeine.cache.Cache;
import io.sgs.engine.channel.Channels;
import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.commit.Mailbox;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.job.DurableJobs;
import io.sgs.engine.job.JobLimits;
import io.sgs.engine.job.JobManager;
import io.sgs.engine.outbox.Lanes;
import io.sgs.engine.outbox.OutboxLimits;
import io.sgs.engine.resume.Leftovers;
import io.sgs.engine.resume.Moves;
import io.sgs.engine.resume.ResumeLimits;
import io.sgs.engine.resume.ResumingGateway;
import io.sgs.engine.resume.Resumption;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.EventRunner;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.service.Kernel;
import io.sgs.engine.session.Authentication;
import io.sgs.engine.session.InboxLimits;
import io.sgs.engine.session.SendRate;
import io.sgs.engine.session.SessionChannels;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.task.Timers;
import io.sgs.engine.txn.World;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** An engine's parts, built from its settings and wired together. None is running yet. */
final class Assembly {
  private static final int MAX_QUEUED_NOTIFICATIONS = 1 << 20;

  final Managers managers = new Managers();
  final Versions versions;
  final Backlog backlog;
  final CommitLog commitLog;
  final BatchWriter writer;
  final World world;
  final Scheduler scheduler;
  final Timers timers;
  final Lanes lanes;
  final Sessions sessions;
  final Resumption resumption;
  final ResumingGateway gateway;
  final GameServices services;
  final DurableJobs jobs;
  final Takeover takeover;

  /** {@code caller} runs a transaction and waits for it. */
  Assembly(
      Game game,
      Store store,
      Cache<Key, Version> cache,
      Platform platform,
      GameFailures gameFailures,
      Consumer<Call<?>> caller,
      Consumer<Throwable> onFatal) {
    Config config = game.config();
    backlog = new Backlog(config.get(Settings.DATA_PENDING));
    var applicationClock = new ApplicationClock(platform, store.applicationMillis());
    versions = new Versions(store, cache);
    int maxWorkers = config.get(Settings.TASK_THREADS) + config.get(Settings.TASK_STUCK_MAX);
    SharedStore shared = store instanceof SharedStore own ? own : null;
    long incarnation =
        shared == null ? store.reserve(Store.Counter.INCARNATIONS, 1) : shared.node();
    commitLog =
        new CommitLog(
            versions,
            backlog,
            platform,
            incarnation,
            maxWorkers,
            config.get(Settings.TASK_SIZE_MAX));
    writer = new BatchWriter(commitLog, store, backlog, platform, applicationClock);

    world =
        new World(
            store,
            platform,
            config.classLoader(),
            game.plan().renames(),
            config.get(Settings.DATA_OBJECT_MAX));
    var alarms = new Alarms(platform);
    var retryPolicy = new RetryPolicy(config.get(Settings.TASK_TIMEOUT), gameFailures, platform);
    scheduler =
        new Scheduler(new EventRunner(world, commitLog, retryPolicy), backlog, platform, alarms);
    timers =
        new Timers(
            store, scheduler, applicationClock, platform, config.get(Settings.TASK_CONTINUE));

    var outboxLimits =
        new OutboxLimits(
            config.get(Settings.OUTBOX_SIZE),
            config.get(Settings.OUTBOX_GRACE),
            config.get(Settings.OUTBOX_BUDGET));
    lanes = new Lanes(outboxLimits, backlog, platform, alarms, scheduler::wakeWorkers);
    Executor loginPool =
        platform.startPool(
            "login", config.get(Settings.LOGIN_THREADS), config.get(Settings.LOGIN_QUEUE));
    var deliveryLog =
        new DeliveryLog(
            platform,
            config.get(Settings.RESUME_BUDGET),
            shared == null ? DeliveryLog.ONLY_NODE : shared.node());
    world.add(DeliveryLog.class, deliveryLog);

    sessions =
        new Sessions(
            world,
            scheduler,
            lanes,
            new Authentication(game.authenticators(), loginPool, platform),
            new InboxLimits(config.get(Settings.INBOX_SIZE), config.get(Settings.INBOX_BUDGET)),
            new SendRate(
                config.get(Settings.RATE_MESSAGES), config.get(Settings.RATE_BYTES), platform),
            config.get(Settings.LOGIN_REPLACES),
            platform.startPool("notify", 1, MAX_QUEUED_NOTIFICATIONS),
            gameFailures);
    var resumeLimits =
        new ResumeLimits(config.get(Settings.RESUME_GRACE), config.get(Settings.RESUME_BACKLOG));
    resumption = new Resumption(world, sessions, resumeLimits, applicationClock, platform);

    var kernelLimits =
        new Kernel.Limits(config.get(Settings.SERVICE_THREADS), config.get(Settings.SERVICE_QUEUE));
    services =
        new GameServices(
            game,
            platform,
            new Kernel(
                platform, scheduler, alarms, caller, gameFailures, kernelLimits, incarnation));
    var jobLimits =
        new JobLimits(config.get(Settings.JOB_THREADS), config.get(Settings.JOB_STUCK_MAX));
    jobs = new DurableJobs(store, scheduler, applicationClock, platform, alarms, jobLimits);
    world.add(DurableJobs.class, jobs);
    managers.add(new JobManager());
    Channels.addTo(
        world,
        config.get(Settings.CHANNEL_REPLACES),
        node -> shared != null && shared.cluster().isRemoved(node));
    world.add(Timers.class, timers);
    world.add(Managers.class, managers);

    if (shared == null) {
      gateway = new ResumingGateway(resumption, null);
      takeover = new Restart(new Leftovers(store, resumption, world.part(SessionChannels.class)));
    } else {
      BooleanSupplier hasRoom = () -> !backlog.isFull() || lanes.areDrained();
      writer.read(new Mailbox(shared, platform, deliveryLog::read, hasRoom));
      sessions.shareWith(shared.cluster());
      var moves = new Moves(resumption, shared, scheduler, platform);
      gateway = new ResumingGateway(resumption, moves);
      takeover =
          new Membership(shared, moves, this::adoptedWork, applicationClock, platform, onFatal);
    }
  }

  private void adoptedWork() {
    timers.adopted();
    jobs.adopted();
  }
}
