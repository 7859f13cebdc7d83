package io.sgs.engine.boot;

import io.sgs.engine.commit.Admission;
import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.job.DurableJobs;
import io.sgs.engine.job.JobLimits;
import io.sgs.engine.job.JobManager;
import io.sgs.engine.outbox.OutboxLimits;
import io.sgs.engine.outbox.Outboxes;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.LateSignal;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.EventRunner;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Notifications;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.service.Kernel;
import io.sgs.engine.session.Authentication;
import io.sgs.engine.session.Channels;
import io.sgs.engine.session.DeliveryLog;
import io.sgs.engine.session.Dispatcher;
import io.sgs.engine.session.InboxLimits;
import io.sgs.engine.session.Ownership;
import io.sgs.engine.session.ResumableSessions;
import io.sgs.engine.session.ResumeLimits;
import io.sgs.engine.session.Router;
import io.sgs.engine.session.SendRate;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.store.Store;
import io.sgs.engine.task.DurableTasks;
import io.sgs.engine.task.Timers;
import io.sgs.engine.txn.ObjectIds;
import io.sgs.engine.txn.TestHooks;
import io.sgs.engine.txn.TransactionContext;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** An engine's parts, built from its settings, each from those above it. None is running yet. */
public final class Assembly {
  public final Config config;
  public final Platform platform;
  public final LateSignal writerSignal = new LateSignal();
  final LateSignal workerSignal = new LateSignal();
  final LateSignal sweepSignal = new LateSignal();

  public final ApplicationClock applicationClock;
  public final Notifications notifications;
  public final Backlog backlog;
  final Admission admission;
  final Versions versions;
  public final CommitLog commitLog;
  public final Scheduler scheduler;
  public final Outboxes outboxes;
  public final DeliveryLog deliveryLog;
  public final Dispatcher dispatcher;
  public final Router router;
  public final Peers peers;
  final RoomModule rooms;
  public final Sessions sessions;
  public final Timers timers;
  public final DurableJobs jobs;
  final GameServices services;

  final EventRunner runner;
  public final BatchWriter writer;

  private final Store store;

  /** The context of the build that is serving. A reload replaces it while no attempt can commit. */
  volatile TransactionContext serving;

  /** That of the build that is serving. A reload replaces it together with the context. */
  volatile BuildRegistration registration;

  /** {@code caller} runs a transaction and waits for it. */
  Assembly(
      Game game,
      Store store,
      Topology topology,
      Platform platform,
      Engine.Hooks hooks,
      Consumer<Call<?>> caller) {
    this.config = game.config();
    this.platform = platform;
    this.store = store;

    applicationClock = new ApplicationClock(platform, store.applicationMillis());
    notifications = new Notifications(platform, hooks.failures());
    long incarnation = topology.newIncarnation();

    backlog = new Backlog(config.get(Settings.DATA_PENDING), workerSignal);
    admission = new Admission(backlog, platform.cores(), workerSignal);
    versions = new Versions(store, backlog, config.get(Settings.DATA_CACHE));
    commitLog = topology.commitLog(commitLogParts(admission, incarnation), writerSignal, platform);
    scheduler = new Scheduler(admission, new Alarms(platform), workerSignal);

    outboxes = newOutboxes();
    deliveryLog = new DeliveryLog(platform, config.get(Settings.RESUME_BUDGET), sweepSignal);
    dispatcher = new Dispatcher(deliveryLog);
    router = topology.router(dispatcher);

    peers = topology.peers(this);
    Ownership ownership = topology.ownership(this);
    rooms =
        RoomModule.find(
            new RoomModule.Parts(
                config,
                platform,
                scheduler,
                () -> serving().serializer(),
                hooks.failures(),
                ownership.node(),
                peers));
    sessions = newSessions(game, ownership, admission, hooks.failures());
    var channels = new Channels(router, config.get(Settings.CHANNEL_REPLACES));

    Duration continueWindow = config.get(Settings.TASK_CONTINUE);
    timers = new Timers(store, scheduler, applicationClock, platform, continueWindow, writerSignal);
    var jobLimits =
        new JobLimits(config.get(Settings.JOB_THREADS), config.get(Settings.JOB_STUCK_MAX));
    jobs = new DurableJobs(store, scheduler, applicationClock, platform, notifications, jobLimits);
    var kernelLimits =
        new Kernel.Limits(config.get(Settings.SERVICE_THREADS), config.get(Settings.SERVICE_QUEUE));
    var kernel =
        new Kernel(
            platform, scheduler, timers, caller, hooks.failures(), kernelLimits, incarnation);
    services =
        new GameServices(
            game,
            platform,
            kernel,
            new SingletonRunner.Parts(
                platform, scheduler, peers, ownership.node(), hooks.failures()));
    var managers =
        new Managers(
            new DurableTasks(timers),
            channels,
            new JobManager(jobs),
            rooms.manager(),
            new ServerLocals(config.properties(), false));

    registration = topology.firstBuild();
    serving =
        newContext(
            newSerializer(game.build(), registration), managers, channels, hooks.testHooks());
    RetryPolicy policy =
        topology.retryPolicy(this, config.get(Settings.TASK_TIMEOUT), hooks.failures());
    runner =
        new EventRunner(scheduler, admission, this::serving, commitLog, policy, hooks.observer());
    writer =
        topology.writer(
            this,
            new BatchWriter.Parts(
                store, platform, applicationClock, timers::load, hooks.observer()::synced));
  }

  private CommitLog.Parts commitLogParts(Admission admission, long incarnation) {
    return new CommitLog.Parts(
        versions,
        backlog,
        admission,
        platform,
        incarnation,
        config.get(Settings.TASK_THREADS) + config.get(Settings.TASK_STUCK_MAX),
        config.get(Settings.TASK_SIZE_MAX));
  }

  private Outboxes newOutboxes() {
    var limits =
        new OutboxLimits(
            config.get(Settings.OUTBOX_SIZE),
            config.get(Settings.OUTBOX_GRACE),
            config.get(Settings.OUTBOX_BUDGET));
    return new Outboxes(limits, backlog, platform, scheduler.alarms(), workerSignal);
  }

  private Sessions newSessions(
      Game game, Ownership ownership, Admission admission, GameFailures failures) {
    var resumeLimits =
        new ResumeLimits(
            config.get(Settings.RESUME_GRACE),
            config.get(Settings.RESUME_BACKLOG),
            platform.longestPause());
    Executor loginPool =
        platform.startPool(
            "login", config.get(Settings.LOGIN_THREADS), config.get(Settings.LOGIN_QUEUE));
    var limits =
        new Sessions.Limits(
            new InboxLimits(
                config.get(Settings.INBOX_SIZE),
                config.get(Settings.INBOX_BUDGET),
                admission.crowdedInboxBytes()),
            new SendRate(
                config.get(Settings.RATE_MESSAGES), config.get(Settings.RATE_BYTES), platform),
            config.get(Settings.LOGIN_REPLACES));
    return new Sessions(
        scheduler,
        outboxes,
        router,
        ownership,
        new ResumableSessions(
            deliveryLog, resumeLimits, applicationClock, platform, notifications, sweepSignal),
        new Authentication(game.authenticators(), loginPool, failures, platform),
        notifications,
        rooms,
        limits);
  }

  private TransactionContext serving() {
    return serving;
  }

  public BuildRegistration registration() {
    return registration;
  }

  Managers managers() {
    return (Managers) serving.managers();
  }

  /** Makes the context of a build that is to replace the serving one. */
  TransactionContext contextFor(GameBuild build, BuildRegistration registered) {
    Serializer serializer = newSerializer(build, registered);
    return serving.forBuild(
        serializer,
        registered.objectLoader(serializer, platform),
        managers().forBuild(new ServerLocals(build.config().properties(), true)));
  }

  private Serializer newSerializer(GameBuild build, BuildRegistration registered) {
    return new Serializer(
        registered.catalog(),
        build.config().classLoader(),
        build.plan().renames(),
        config.get(Settings.DATA_OBJECT_MAX));
  }

  private TransactionContext newContext(
      Serializer serializer, Managers managers, Channels channels, TestHooks testHooks) {
    return new TransactionContext(
        platform,
        platform.keepsRealTime(),
        serializer,
        registration.objectLoader(serializer, platform),
        new ObjectIds(store),
        new SplittableRandom(platform.randomSeed()),
        sessions,
        channels,
        managers,
        testHooks);
  }
}
