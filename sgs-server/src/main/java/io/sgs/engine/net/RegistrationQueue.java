package io.sgs.engine.net;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds new connections for one event loop, which registers a few in each turn. If a crowd were
 * handed over at once, it would stand in the loop's queue ahead of every player's replies.
 */
final class RegistrationQueue {
  private static final int PER_TURN = 32;

  private record Pending(Channel socket, Runnable register) {}

  private final EventLoop loop;

  // The limit on connections bounds this queue.
  @GuardedBy("this")
  private final ArrayDeque<Pending> waiting = new ArrayDeque<>();

  @GuardedBy("this")
  private boolean scheduled;

  RegistrationQueue(EventLoop loop) {
    this.loop = loop;
  }

  /** Runs {@code register} on the loop, after the sockets that were added earlier. */
  void add(Channel socket, Runnable register) {
    synchronized (this) {
      waiting.add(new Pending(socket, register));
      if (scheduled) {
        return;
      }
      scheduled = true;
    }
    loop.execute(this::takeSome);
  }

  /** Closes the sockets that are still waiting. */
  synchronized void discard() {
    waiting.forEach(pending -> pending.socket.unsafe().closeForcibly());
    waiting.clear();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Registering reports its own failures.
  private void takeSome() {
    for (int taken = 0; taken < PER_TURN; taken++) {
      Pending next = nextOrStop();
      if (next == null) {
        return;
      }
      next.register.run();
    }
    // Unlike a plain task, a scheduled one lets the loop poll its sockets first.
    loop.schedule(this::takeSome, 0, TimeUnit.NANOSECONDS);
  }

  private synchronized @Nullable Pending nextOrStop() {
    scheduled = !waiting.isEmpty();
    return waiting.poll();
  }
}
