package io.sgs.engine.net;

import static java.util.Objects.requireNonNull;

import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.channel.IoEvent;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.epoll.EpollIoEvent;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.unix.FileDescriptor;
import io.netty.util.UncheckedBooleanSupplier;
import java.nio.channels.SelectableChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which ready sockets one event loop serves in a turn. By default Netty serves them all
 * before it sends any reply, which takes seconds when thousands of clients upload or hang up at
 * once.
 *
 * <p>So a socket that sends little is served as soon as it is reported. One that is <em>heavy</em>,
 * having sent much when last served, waits in a queue, as does one that has hung up. The queues get
 * a slice of time after each poll. A socket shows that it is heavy only by being read, so once a
 * turn has read much, the rest get one small read each.
 *
 * <p>Both of Netty's transports report a socket at every poll for as long as it is ready. So one
 * that is still queued at the next poll is muted, which keeps polls short, and an event may be
 * forgotten when its channel changes its interest. All state belongs to the loop.
 */
final class FairIoHandler implements IoHandler {
  static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
  static final int HEAVY_BYTES = 2048;
  static final int CROWDED_BYTES = 128 << 10;

  /** How many reads one connection gets before the loop turns to the next. */
  static final int READS_PER_TURN = 16;

  private static final IoHandlerContext WITHOUT_WAITING =
      new IoHandlerContext() {
        @Override
        public boolean canBlock() {
          return false;
        }

        @Override
        public long delayNanos(long nowNanos) {
          return 0;
        }

        @Override
        public long deadlineNanos() {
          return 0;
        }
      };

  private final IoHandler transport;
  private final LongSupplier nanoTime;
  private final Consumer<Throwable> failures;
  private final ArrayDeque<Socket> heavy = new ArrayDeque<>();
  private final ArrayList<Socket> hungUp = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom();

  private long bytesThisTurn;
  private boolean sampling;

  FairIoHandler(IoHandler transport, LongSupplier nanoTime, Consumer<Throwable> failures) {
    this.failures = failures;
    this.transport = transport;
    this.nanoTime = nanoTime;
  }

  /**
   * Returns the allocator that every connection of this loop must use. It counts their reads and
   * cuts them short.
   */
  RecvByteBufAllocator readBuffers(int bufferBytes) {
    return new ReadBuffers(bufferBytes);
  }

  @Override
  public int run(IoHandlerContext context) {
    bytesThisTurn = 0;
    int reported = transport.run(anyWaiting() ? WITHOUT_WAITING : context);
    if (anyWaiting()) {
      serveQueues(reported);
    }
    return reported;
  }

  private void serveQueues(int reported) {
    // A poll costs under a microsecond for each socket, so a slice of this length keeps polling to
    // less than half of the time.
    long sliceNanos = Math.max(SLICE_NANOS, TimeUnit.MICROSECONDS.toNanos(reported));
    long startNanos = nanoTime.getAsLong();
    do {
      if (!heavy.isEmpty()) {
        heavy.remove().leaveQueue();
      }
      if (!hungUp.isEmpty()) {
        takeAnyHungUp().leaveQueue();
      }
    } while (anyWaiting() && nanoTime.getAsLong() - startNanos < sliceNanos);
  }

  private boolean anyWaiting() {
    return !heavy.isEmpty() || !hungUp.isEmpty();
  }

  /**
   * Takes a hung-up socket at random. To remove a socket, Netty's table walks over all that follow
   * it in an unbroken run of descriptors, so closing a crowd in the order that it came would take
   * quadratic time.
   */
  private Socket takeAnyHungUp() {
    int index = random.nextInt(hungUp.size());
    Socket last = hungUp.remove(hungUp.size() - 1);
    return index == hungUp.size() ? last : hungUp.set(index, last);
  }

  @Override
  public IoRegistration register(IoHandle handle) throws Exception {
    Socket socket = handle instanceof NioIoHandle ? new NioSocket(handle) : new EpollSocket(handle);
    socket.registration = transport.register(socket);
    return socket;
  }

  @Override
  public boolean isCompatible(Class<? extends IoHandle> handleType) {
    return transport.isCompatible(handleType);
  }

  @Override
  public void initialize() {
    transport.initialize();
  }

  @Override
  public void wakeup() {
    transport.wakeup();
  }

  @Override
  public void prepareToDestroy() {
    transport.prepareToDestroy();
  }

  @Override
  public void destroy() {
    transport.destroy();
  }

  /** Stands between a channel and the transport, in both directions. */
  private abstract class Socket implements IoHandle, IoRegistration {
    final IoHandle channel;
    private @Nullable IoRegistration registration; // Registering sets this.
    private @Nullable IoOps interest; // This is what the channel last asked for.
    private @Nullable IoEvent waiting;
    private boolean isHeavy;
    private boolean queued;
    private boolean muted;

    Socket(IoHandle channel) {
      this.channel = channel;
    }

    abstract boolean isHangUp(IoEvent ready);

    /** Returns the edge-triggered form of an interest, or null if the transport has none. */
    abstract @Nullable IoOps onlyChanges(IoOps wanted);

    /** Returns an interest in a form that the transport can change again. */
    IoOps restorable(IoOps wanted) {
      return wanted;
    }

    @Override
    public final void handle(IoRegistration unused, IoEvent ready) {
      if (queued) {
        waiting = ready;
        mute();
      } else if (isHeavy || isHangUp(ready)) {
        waiting = ready;
        queued = true;
        (isHeavy ? heavy : hungUp).add(this);
      } else {
        sampling = bytesThisTurn >= CROWDED_BYTES;
        serve(ready);
      }
    }

    private void mute() {
      IoOps changes = muted || interest == null ? null : onlyChanges(interest);
      if (changes != null) {
        muted = true;
        registration().submit(changes);
      }
    }

    final void leaveQueue() {
      IoEvent ready = waiting;
      waiting = null;
      queued = false;
      try {
        if (ready != null && isValid()) {
          serve(ready);
        }
        if (muted && isValid()) {
          submit(requireNonNull(interest));
        }
      } catch (RuntimeException failure) {
        // If this exception escaped the loop, it would stop the server.
        failures.accept(failure);
        closeQuietly();
      }
    }

    private void closeQuietly() {
      try {
        channel.close();
      } catch (Exception failure) {
        failures.accept(failure);
      }
    }

    private void serve(IoEvent ready) {
      long before = bytesThisTurn;
      try {
        channel.handle(this, ready);
      } finally {
        isHeavy = bytesThisTurn - before >= HEAVY_BYTES;
        sampling = false;
      }
    }

    @Override
    public final long submit(IoOps ops) {
      interest = ops;
      waiting = null;
      muted = false;
      return registration().submit(restorable(ops));
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is Netty's.
    public final <T> T attachment() {
      return registration().attachment();
    }

    @Override
    public final boolean isValid() {
      return registration().isValid();
    }

    @Override
    public final boolean cancel() {
      return registration().cancel();
    }

    private IoRegistration registration() {
      return requireNonNull(registration);
    }

    @Override
    public final void registered() {
      channel.registered();
    }

    @Override
    public final void unregistered() {
      channel.unregistered();
    }

    @Override
    public final void close() throws Exception {
      channel.close();
    }
  }

  private final class EpollSocket extends Socket implements EpollIoHandle {
    EpollSocket(IoHandle channel) {
      super(channel);
    }

    @Override
    public FileDescriptor fd() {
      return ((EpollIoHandle) channel).fd();
    }

    @Override
    boolean isHangUp(IoEvent ready) {
      EpollIoOps ops = ((EpollIoEvent) ready).ops();
      return ops.contains(EpollIoOps.EPOLLRDHUP) || ops.contains(EpollIoOps.EPOLLERR);
    }

    @Override
    IoOps onlyChanges(IoOps wanted) {
      return ((EpollIoOps) wanted).with(EpollIoOps.EPOLLET);
    }

    /**
     * Avoids an empty interest, after which Netty 4.2 fails to restore another. A channel's
     * interest becomes empty once its client has finished sending, and the channel could then never
     * wait to write.
     */
    @Override
    IoOps restorable(IoOps wanted) {
      return EpollIoOps.NONE.equals(wanted) ? EpollIoOps.EPOLLET : wanted;
    }
  }

  private final class NioSocket extends Socket implements NioIoHandle {
    NioSocket(IoHandle channel) {
      super(channel);
    }

    @Override
    public SelectableChannel selectableChannel() {
      return ((NioIoHandle) channel).selectableChannel();
    }

    /** A NIO selector does not report hang-ups. */
    @Override
    boolean isHangUp(IoEvent ready) {
      return false;
    }

    @Override
    @Nullable IoOps onlyChanges(IoOps wanted) {
      return null;
    }
  }

  private final class ReadBuffers extends DefaultMaxMessagesRecvByteBufAllocator {
    private final int bufferBytes;

    /**
     * All connections share this handle. It holds only the counts of one run of reads, and a loop
     * never has two runs under way.
     */
    private final Reads shared = new Reads();

    ReadBuffers(int bufferBytes) {
      super(READS_PER_TURN);
      this.bufferBytes = bufferBytes;
    }

    @Override
    @SuppressWarnings("deprecation") // The signature is Netty's.
    public Handle newHandle() {
      return shared;
    }

    private final class Reads extends MaxMessageHandle {
      @Override
      public int guess() {
        return sampling ? Math.min(bufferBytes, HEAVY_BYTES) : bufferBytes;
      }

      @Override
      public void lastBytesRead(int bytes) {
        super.lastBytesRead(bytes);
        bytesThisTurn += Math.max(0, bytes);
      }

      @Override
      public boolean continueReading(UncheckedBooleanSupplier maybeMoreData) {
        return !(sampling && totalBytesRead() >= HEAVY_BYTES)
            && super.continueReading(maybeMoreData);
      }
    }
  }
}
