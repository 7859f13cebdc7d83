package io.sgs.engine.net;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.ScheduledFuture;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Creates event loops that report a fatal fault. Netty only logs such a fault: an exception that
 * escapes a loop ends its thread with its sockets still open, and an {@link Error} leaves a task
 * half done.
 *
 * <p>A loop that has failed goes on running tasks, so that the server can stop in the usual order.
 */
public final class EventLoops {
  private EventLoops() {}

  /**
   * Creates a group of loops. A loop that fails calls {@code onFailure}, perhaps many times, and
   * that callback must not block.
   */
  public static EventLoopGroup create(
      int count, ThreadFactory threads, IoHandlerFactory handlers, Consumer<Throwable> onFailure) {
    return new MultiThreadIoEventLoopGroup(count, threads, handlers) {
      @Override
      protected IoEventLoop newChild(Executor executor, IoHandlerFactory io, Object... unused) {
        return new Loop(this, executor, io, onFailure);
      }
    };
  }

  private static final class Loop extends SingleThreadIoEventLoop {
    private final Consumer<Throwable> onFailure;

    Loop(
        IoEventLoopGroup group,
        Executor executor,
        IoHandlerFactory handlers,
        Consumer<Throwable> onFailure) {
      super(group, executor, handlers);
      this.onFailure = onFailure;
    }

    @Override
    public void execute(Runnable task) {
      super.execute(reporting(task));
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
      return super.schedule(reporting(task), delay, unit);
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
      return super.schedule(
          () -> {
            try {
              return task.call();
            } catch (Error failure) {
              onFailure.accept(failure);
              throw failure;
            }
          },
          delay,
          unit);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(
        Runnable task, long delay, long period, TimeUnit unit) {
      return super.scheduleAtFixedRate(reporting(task), delay, period, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(
        Runnable task, long delay, long pause, TimeUnit unit) {
      return super.scheduleWithFixedDelay(reporting(task), delay, pause, unit);
    }

    /**
     * Wraps a task to report its errors. Netty would only log them, or leave them in a timer's
     * future, where nobody looks.
     */
    private Runnable reporting(Runnable task) {
      return () -> {
        try {
          task.run();
        } catch (Error failure) {
          onFailure.accept(failure);
        }
      };
    }

    /** Tasks get their turn even if a socket fails at every poll. */
    @Override
    protected int runIo() {
      try {
        return super.runIo();
      } catch (Throwable failure) {
        onFailure.accept(failure);
        return 0;
      }
    }

    @Override
    protected void run() {
      do {
        try {
          super.run();
          return;
        } catch (Throwable failure) {
          onFailure.accept(failure);
        }
      } while (!isShuttingDown());
    }
  }
}
