package io.sgs.engine.service;

import io.sgs.app.TransactionNotActiveException;
import io.sgs.auth.Identity;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.task.Timers;
import io.sgs.engine.txn.Transaction;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.service.Service;
import io.sgs.service.TransactionProxy;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** One engine, as its services see it. It starts no thread until one of them needs it. */
public final class Kernel implements TransactionProxy {
  /** The size of the pool, and the bound on waiting tasks and on waiting listeners. */
  public record Limits(int threads, int maxQueued) {}

  private final Registry services =
      new Registry(
          "services",
          "List it once in sgs.app.services, before any service whose constructor asks for it.");
  private final Registry components =
      new Registry("components", "Ask for io.sgs.kernel.TaskScheduler or TransactionScheduler.");
  private final Clock clock;
  private final KernelTasks tasks;
  private final BlockingScheduler blocking;
  private final Completions completions;
  private final long incarnation;
  private final AtomicLong attempts = new AtomicLong();

  /** {@code caller} runs a transaction and waits for it, or throws {@code CompletionException}. */
  public Kernel(
      Platform platform,
      Scheduler scheduler,
      Timers timers,
      Consumer<Call<?>> caller,
      GameFailures failures,
      Limits limits,
      long incarnation) {
    this.clock = platform;
    this.incarnation = incarnation;
    this.tasks = new KernelTasks(platform, scheduler.alarms(), limits.maxQueued());
    this.blocking =
        new BlockingScheduler(
            tasks, platform.startPool("service", limits.threads(), Integer.MAX_VALUE), failures);
    this.completions =
        new Completions(
            platform.startPool("completions", 1, Integer.MAX_VALUE), limits.maxQueued(), failures);
    var transactional = new TransactionalScheduler(tasks, scheduler, caller);
    components.add(blocking);
    components.add(transactional);
    services.add(new BuiltInData());
    services.add(new BuiltInTasks(timers, tasks, blocking, transactional));
  }

  public ComponentRegistry components() {
    return components;
  }

  public void add(Service service) {
    services.add(service);
  }

  /** Drops every scheduled task that has not begun, now or later. {@code runTask} still works. */
  public void stopTasks() {
    tasks.stop();
  }

  /** Whether every transaction listener has heard its outcome. */
  public boolean hasToldListeners() {
    return completions.isIdle();
  }

  @Override
  public io.sgs.service.Transaction getCurrentTransaction() {
    Transaction txn = Transaction.currentOrNull();
    if (txn == null) {
      throw new TransactionNotActiveException(
          "This thread has no transaction. Use TransactionScheduler.runTask to get one.");
    }
    if (txn.participant() instanceof TransactionView known) {
      return known;
    }
    byte[] id =
        ByteBuffer.allocate(2 * Long.BYTES)
            .putLong(incarnation)
            .putLong(attempts.incrementAndGet())
            .array();
    var view =
        new TransactionView(txn, id, clock.wallMillis() - txn.ageNanos() / 1_000_000, completions);
    txn.join(view);
    return view;
  }

  @Override
  public boolean inTransaction() {
    return Transaction.currentOrNull() != null;
  }

  @Override
  public Identity getCurrentOwner() {
    Transaction txn = Transaction.currentOrNull();
    return txn == null ? blocking.currentOwner() : txn.origin().owner().identity(txn);
  }

  @Override
  public <T extends Service> T getService(Class<T> type) {
    return services.getComponent(type);
  }
}
