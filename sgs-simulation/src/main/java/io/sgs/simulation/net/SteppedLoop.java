package io.sgs.simulation.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelPromise;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.AbstractScheduledEventExecutor;
import io.netty.util.concurrent.Ticker;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** An event loop that runs one task at each step, on the simulated clock. */
final class SteppedLoop extends AbstractScheduledEventExecutor implements EventLoop {
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final Ticker ticker;
  private final Signal thread;

  SteppedLoop(Platform platform, Clock sinceZero) {
    this.ticker = new SimulatedTicker(sinceZero);
    this.thread = platform.startStage("net", this::step);
  }

  private long step() {
    fetchFromScheduledTaskQueue(tasks);
    Runnable task = tasks.poll();
    if (task != null) {
      task.run();
    }
    if (!tasks.isEmpty()) {
      return 0;
    }
    long deadlineNanos = nextScheduledTaskDeadlineNanos();
    return deadlineNanos < 0 ? Stage.IDLE : Math.max(0, deadlineNanos - ticker.nanoTime());
  }

  @Override
  public void execute(Runnable task) {
    tasks.add(task);
    thread.wake();
  }

  @Override
  @SuppressWarnings("deprecation") // No other hook sees every way of scheduling.
  protected void validateScheduled(long amount, TimeUnit unit) {
    thread.wake(); // The caller may be a socket's step, after which this loop would sleep on.
  }

  @Override
  public Ticker ticker() {
    return ticker;
  }

  @Override
  public boolean inEventLoop(Thread other) {
    return true;
  }

  @Override
  public EventLoop next() {
    return this;
  }

  @Override
  public EventLoopGroup parent() {
    return this;
  }

  @Override
  public ChannelFuture register(Channel channel) {
    return register(new DefaultChannelPromise(channel, this));
  }

  @Override
  public ChannelFuture register(ChannelPromise promise) {
    promise.channel().unsafe().register(this, promise);
    return promise;
  }

  @Override
  @SuppressWarnings("deprecation")
  public ChannelFuture register(Channel channel, ChannelPromise promise) {
    return register(promise);
  }

  // It is never shut down: it ends with its process.

  @Override
  public boolean isShuttingDown() {
    return false;
  }

  @Override
  public boolean isShutdown() {
    return false;
  }

  @Override
  public boolean isTerminated() {
    return false;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return false;
  }

  @Override
  public io.netty.util.concurrent.Future<?> terminationFuture() {
    return newPromise();
  }

  @Override
  public io.netty.util.concurrent.Future<?> shutdownGracefully(
      long quiet, long timeout, TimeUnit unit) {
    throw new UnsupportedOperationException();
  }

  @Override
  @SuppressWarnings("deprecation")
  public void shutdown() {
    throw new UnsupportedOperationException();
  }

  private record SimulatedTicker(Clock clock) implements Ticker {
    @Override
    public long initialNanoTime() {
      return 0;
    }

    @Override
    public long nanoTime() {
      return clock.nanoTime();
    }

    @Override
    public void sleep(long delay, TimeUnit unit) {
      throw new UnsupportedOperationException();
    }
  }
}
