package io.sgs.perf.bench;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ExceptionRetryStatus;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityImpl;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.kernel.KernelRunnable;
import io.sgs.kernel.TaskQueue;
import io.sgs.kernel.TransactionScheduler;
import io.sgs.service.Service;
import io.sgs.service.TaskService;
import io.sgs.service.TransactionProxy;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A whole server on RocksDB in a temporary folder, driven through a service instead of sockets. */
final class BenchServer implements AutoCloseable {
  /** Keeps the number of workers, and so the cost of waking them, the same in every run. */
  static final Map<String, String> NO_STAND_INS = Map.of("sgs.task.stuck.max", "0");

  private static final int BATCH = 2000;
  private static final int BATCHES = 50;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Identity OWNER = new IdentityImpl("bench");

  private final TempServer server;
  private final Driver driver;

  /** All else has its default, but for a time limit that lets one transaction fill a collection. */
  BenchServer(Map<String, String> more) {
    var settings = new HashMap<String, String>();
    settings.put("sgs.app.services", Driver.class.getName());
    settings.put("sgs.app.managers", Handle.class.getName());
    settings.put("sgs.task.timeout", "5 m");
    settings.putAll(more);
    server = new TempServer(NoGame.class, true, settings);
    driver = AppContext.getManager(Handle.class).driver();
  }

  /** Runs one transaction, and waits until it is durable. */
  void run(Runnable transaction) throws Exception {
    driver.scheduler.runTask(new Step(transaction), OWNER);
  }

  /**
   * Gives each writer {@code count} transactions, which run in order and do not wait for the disk,
   * as a session's messages do. Returns the number of attempts, once all are durable.
   */
  long run(List<IntConsumer> writers, int count) {
    var attempts = new LongAdder();
    var ends = new ArrayList<CompletableFuture<Boolean>>();
    for (IntConsumer writer : writers) {
      var end = new CompletableFuture<Boolean>();
      ends.add(end);
      TaskQueue queue = driver.scheduler.createTaskQueue();
      for (int i = 0; i < count; i++) {
        int step = i;
        queue.addTask(new Step(() -> attempt(attempts, end, writer, step)), OWNER);
      }
      queue.addTask(
          new Step(
              () -> driver.tasks.scheduleNonDurableTask(new Step(() -> end.complete(true)), false)),
          OWNER);
    }
    ends.forEach(CompletableFuture::join);
    return attempts.sum();
  }

  private static void attempt(
      LongAdder attempts, CompletableFuture<?> end, IntConsumer writer, int step) {
    attempts.increment();
    try {
      writer.accept(step);
    } catch (RuntimeException failure) {
      if (!(failure instanceof ExceptionRetryStatus status && status.shouldRetry())) {
        end.completeExceptionally(failure);
      }
      throw failure;
    }
  }

  /** Runs an action once the current transaction is durable. */
  static void afterCommit(Runnable action) {
    AppContext.getManager(Handle.class)
        .driver()
        .tasks
        .scheduleNonDurableTask(new Step(action), false);
  }

  int port() {
    return server.node.port();
  }

  /** The processor time that the server's threads spend on one such transaction. */
  double medianCpuMicros(IntConsumer transaction) {
    var nanos = new long[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      long before = serverCpuNanos();
      run(List.of(transaction), BATCH);
      nanos[i] = serverCpuNanos() - before;
    }
    Arrays.sort(nanos);
    return nanos[BATCHES / 2] / 1000.0 / BATCH;
  }

  static long serverCpuNanos() {
    long total = 0;
    for (ThreadInfo thread : THREADS.getThreadInfo(THREADS.getAllThreadIds())) {
      if (thread != null && thread.getThreadName().matches("sgs-(?!client).*")) {
        total += THREADS.getThreadCpuTime(thread.getThreadId());
      }
    }
    return total;
  }

  @Override
  public void close() {
    server.close();
  }

  private record Step(Runnable body) implements KernelRunnable {
    @Override
    public String getBaseTaskType() {
      return "benchmark";
    }

    @Override
    public void run() {
      body.run();
    }
  }

  public record Handle(Driver driver) {}

  public static final class Driver implements Service {
    private final TransactionScheduler scheduler;
    private final TaskService tasks;

    public Driver(Properties properties, ComponentRegistry components, TransactionProxy proxy) {
      scheduler = components.getComponent(TransactionScheduler.class);
      tasks = proxy.getService(TaskService.class);
    }

    @Override
    public String getName() {
      return "benchmark driver";
    }

    @Override
    public void ready() {}

    @Override
    public void shutdown() {}
  }

  public static final class NoGame implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties props) {}

    @Override
    public @Nullable ClientSessionListener loggedIn(ClientSession session) {
      return null;
    }
  }
}
