package io.sgs.perf.generator;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.sgs.perf.wire.Sockets;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of the clients, with their alarms and counts. Every field belongs to that
 * thread, so nothing is locked.
 *
 * <p>The clock is read once per event. Only one client at a time has unsent frames, and they go out
 * in one write when its callback ends. Work on many clients is done in slices, so that the lane
 * keeps reading meanwhile.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Scheduled work reports through fault().
public final class Lane {
  private static final int SLICE = 128;
  private static final int MAX_LOGINS_UNDER_WAY = 512;
  private static final int MAX_OWED_WHILE_FINISHING = 256;

  private final EventLoop loop;
  private final Plan plan;
  private final Script script;
  private final Transport transport;
  private final int firstNumber;
  private final int stride;

  private final List<Client> clients = new ArrayList<>();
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

  Lane(EventLoop loop, Plan plan, Script script, Transport transport, int index, int lanes) {
    this.loop = loop;
    this.plan = plan;
    this.script = script;
    this.transport = transport;
    this.firstNumber = plan.index() + plan.count() * index;
    this.stride = plan.count() * lanes;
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
      case GROW, STORM -> grow(order);
      case START -> {
        stopped = false;
        running = true;
        // Not in slices: a client that became ready between two would be started twice.
        clients.stream().filter(Client::isReady).forEach(client -> run(client, Client::start));
      }
      case STOP -> {
        // What fell due during a stall must still be sent, or the stall would go untimed.
        alarms.advance(nowNanos);
        flush();
        stop();
        // A last question from each of a million clients must not all be sent at once.
        long limit = sentLessReceived() + MAX_OWED_WHILE_FINISHING;
        sweep(Client::finish, () -> sentLessReceived() < limit);
      }
      case AIM -> transport.aimAt(order.ports());
      case DISTURB -> sweep(Client::disturb, () -> true);
      case DROP -> {
        stop();
        sweep(client -> disconnect(client, Link::close), () -> true);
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
    clients.forEach(client -> disconnect(client, Link::reset));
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

  private static void disconnect(Client client, Consumer<Link> how) {
    Link link = client.detach();
    if (link != null) {
      how.accept(link);
    }
  }

  private long sentLessReceived() {
    return tally.get(Count.SENT) - tally.get(Count.RECEIVED);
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

  private void grow(Order order) {
    int from = clients.size();
    int to = (order.clients() - firstNumber + stride - 1) / stride;
    long startNanos = nowNanos;
    boolean openLoop = order.kind() == Order.Kind.STORM || order.rampNanos() > 0;
    inSlices(
        () -> clients.size() >= to || tally.get(Count.FAULTS) > 0,
        () -> {
          readClock();
          double share = (clients.size() - from + 1.0) / (to - from);
          long dueNanos = openLoop ? startNanos + (long) (share * order.rampNanos()) : nowNanos;
          long underWay = clients.size() - tally.get(Count.READY);
          if (dueNanos > nowNanos || (!openLoop && underWay >= MAX_LOGINS_UNDER_WAY)) {
            return false;
          }
          addClient(dueNanos);
          return true;
        });
  }

  private void addClient(long dueNanos) {
    int number = firstNumber + stride * clients.size();
    try {
      Client client = script.newClient(this, number);
      clients.add(client);
      client.connect(dueNanos);
    } catch (RuntimeException | LinkageError e) {
      fault(
          "the generator could not start client %d: %s"
              .formatted(number, Throwables.getRootCause(e)));
    }
  }

  private void sweep(Consumer<Client> step, BooleanSupplier mayGoOn) {
    Iterator<Client> remaining = List.copyOf(clients).iterator();
    inSlices(
        () -> !remaining.hasNext(),
        () -> {
          if (!mayGoOn.getAsBoolean()) {
            return false;
          }
          run(remaining.next(), step);
          return true;
        });
  }

  /** Repeats {@code step} until {@code done}. A step that returns false is tried again shortly. */
  private void inSlices(BooleanSupplier done, BooleanSupplier step) {
    tally.add(Count.BUSY, 1);
    new Runnable() {
      @Override
      public void run() {
        for (int i = 0; i < SLICE; i++) {
          if (closed || done.getAsBoolean()) {
            tally.add(Count.BUSY, -1);
            return;
          }
          if (!step.getAsBoolean()) {
            loop.schedule(this, 1, TimeUnit.MILLISECONDS);
            return;
          }
        }
        // Scheduled rather than executed, so that the loop reads its sockets first.
        loop.schedule(this, 1, TimeUnit.MICROSECONDS);
      }
    }.run();
  }
}
