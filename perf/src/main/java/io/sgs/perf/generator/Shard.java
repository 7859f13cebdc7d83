package io.sgs.perf.generator;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.sgs.perf.wire.Sockets;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of the clients, with their alarms and counts. Every field belongs to that
 * thread, so nothing is locked.
 *
 * <p>The clock is read once per event. Only one client at a time has unsent frames, and they go out
 * in one write when its callback ends.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Scheduled work reports through fault().
public final class Shard {
  private final EventLoop loop;
  private final Plan plan;
  private final Transport transport;

  private final ClientList clients;
  private final Tally tally = new Tally();
  private final Histogram latency = tally.timing(Timing.LATENCY);
  private final Histogram sendDelay = tally.timing(Timing.SEND_DELAY);
  private final SplittableRandom random;
  private final AlarmWheel alarms;
  private final Runnable tick = this::tick;
  private boolean ticking;
  private boolean running;
  private boolean stopped;
  private boolean closed;
  private long stoppedNanos;
  private long nowNanos;
  private long cpuStartNanos = -1;
  private @Nullable Client writer;
  private @Nullable ByteBuf output;

  Shard(EventLoop loop, Plan plan, Script script, Transport transport, int index, int shards) {
    this.loop = loop;
    this.plan = plan;
    this.transport = transport;
    int firstNumber = plan.index() + plan.count() * index;
    this.clients = new ClientList(this, tally, script, firstNumber, plan.count() * shards);
    this.random = new SplittableRandom(firstNumber);
    this.alarms = new AlarmWheel(EpochClock.nanos() + plan.clockCorrectionNanos());
  }

  public Shape shape() {
    return plan.shape();
  }

  /** Null if the transport has none. */
  public @Nullable BackEnd newBackEnd() {
    return transport.newBackEnd(loop);
  }

  public SplittableRandom random() {
    return random;
  }

  /** When the current event began, on the harness's {@link EpochClock}. */
  public long nowNanos() {
    return nowNanos;
  }

  public boolean isRunning() {
    return running;
  }

  /** Whether the load has been stopped, as opposed to not yet started. */
  public boolean isStopped() {
    return stopped;
  }

  public long stoppedNanos() {
    return stoppedNanos;
  }

  public boolean isCurrentThread() {
    return loop.inEventLoop();
  }

  public void count(Count count, long amount) {
    tally.add(count, amount);
  }

  /** Counts and times an answer or delivery that was {@linkplain Count#OWED owed}. */
  public void completed(long dueNanos) {
    tally.add(Count.SETTLED, 1);
    tally.add(Count.OPERATIONS, 1);
    latency.recordValue(microsSince(dueNanos));
  }

  /** Rings {@code alarm} after a delay, unless the load stops first. */
  public void schedule(Alarm alarm, long delayNanos) {
    if (stopped) {
      return;
    }
    alarms.add(alarm, nowNanos + delayNanos);
    if (!ticking) {
      scheduleTick();
    }
  }

  /** Runs a client's action at a fixed rate from a random phase, passing the time it was due. */
  public void pace(Client client, long periodNanos, LongConsumer action) {
    var alarm =
        new Alarm() {
          @Override
          protected long ring(long dueNanos) {
            runDue(client, action, dueNanos);
            return periodNanos;
          }
        };
    schedule(alarm, random.nextLong(periodNanos));
  }

  /** Runs a client's action from an alarm, and notes how late the generator was for it. */
  public void runDue(Client client, LongConsumer action, long dueNanos) {
    readClock();
    sendDelay.recordValue(microsSince(dueNanos));
    try {
      action.accept(dueNanos);
    } catch (RuntimeException | AssertionError e) {
      scriptFailed(client, e);
    }
  }

  EventLoop loop() {
    return loop;
  }

  void obey(Order order) {
    readClock();
    switch (order.kind()) {
      case GROW, STORM, TRICKLE -> clients.grow(order);
      case START -> {
        stopped = false;
        running = true;
        clients.start();
      }
      case STOP -> {
        // What fell due during a stall must still be sent, or the stall would go untimed.
        alarms.advance(nowNanos);
        flush();
        stop();
        clients.finish();
      }
      case AIM -> transport.aimAt(order.ports());
      case DISTURB -> clients.disturb();
      case DROP -> {
        stop();
        clients.drop();
      }
    }
  }

  Tally poll() {
    long cpuNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    if (cpuStartNanos < 0) {
      cpuStartNanos = cpuNanos;
    }
    Tally taken = tally.take();
    taken.add(Count.THREADS, 1);
    taken.add(Count.CPU_NANOS, cpuNanos - cpuStartNanos);
    return taken;
  }

  void close() {
    stop();
    closed = true;
    clients.reset();
  }

  boolean isClosed() {
    return closed;
  }

  void readClock() {
    nowNanos = EpochClock.nanos() + plan.clockCorrectionNanos();
  }

  Link connect(Client client) {
    return transport.connect(client, loop);
  }

  void loginTook(long dueNanos) {
    tally.timing(Timing.LOGIN).recordValue(microsSince(dueNanos));
  }

  void ready(Client client) {
    tally.add(Count.READY, 1);
    tally.readyAt(nowNanos);
    if (running) {
      client.start();
    }
  }

  void fault(String description) {
    tally.add(Count.FAULTS, 1);
    tally.describeFault(description);
  }

  void scriptFailed(Client client, Throwable cause) {
    StackTraceElement[] stack = cause.getStackTrace();
    fault(
        "client %d failed: %s%s"
            .formatted(client.number(), cause, stack.length == 0 ? "" : " at " + stack[0]));
  }

  /** Returns the buffer for the client's next frame. */
  ByteBuf output(Client client) {
    tally.add(Count.SENT, 1);
    if (output == null || !client.equals(writer)) {
      flush();
      writer = client;
      output = Sockets.ALLOCATOR.directBuffer(1024);
    }
    return output;
  }

  void flush() {
    ByteBuf frames = output;
    if (frames != null) {
      output = null;
      requireNonNull(writer).write(frames);
    }
  }

  void run(Client client, Consumer<Client> step) {
    readClock();
    try {
      step.accept(client);
    } catch (RuntimeException | AssertionError e) {
      scriptFailed(client, e);
    }
    flush();
  }

  /** Unlike an alarm, this outlasts the load. */
  void after(long delayNanos, Client client, Consumer<Client> step) {
    loop.schedule(
        () -> {
          if (!closed) {
            run(client, step);
          }
        },
        delayNanos,
        TimeUnit.NANOSECONDS);
  }

  private long microsSince(long nanos) {
    return Math.max(0, nowNanos - nanos) / 1000;
  }

  private void stop() {
    running = false;
    stopped = true;
    stoppedNanos = nowNanos;
    alarms.clear();
  }

  private void scheduleTick() {
    ticking = true;
    readClock();
    long untilNextSlot = AlarmWheel.SLOT_NANOS - nowNanos % AlarmWheel.SLOT_NANOS;
    loop.schedule(tick, untilNextSlot, TimeUnit.NANOSECONDS);
  }

  private void tick() {
    readClock();
    alarms.advance(nowNanos);
    flush();
    ticking = false;
    if (!alarms.isEmpty()) {
      scheduleTick();
    }
  }
}
