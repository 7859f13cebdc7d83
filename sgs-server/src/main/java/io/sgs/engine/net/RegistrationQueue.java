package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * New connections waiting for one event loop, which takes a few each turn. Handed over all at once,
 * a crowd would stand in the loop's queue ahead of every player's replies.
 */
final class RegistrationQueue {
  private static final int PER_TURN = 32;

  private record Pending(Channel socket, Runnable register) {}

  private final EventLoop loop;

  // Guarded by this. The limit on connections bounds the queue.
  private final ArrayDeque<Pending> waiting = new ArrayDeque<>();
  private boolean scheduled;

  RegistrationQueue(EventLoop loop) {
    this.loop = loop;
  }

  /** Runs {@code register} on the loop, in its turn. */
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

  /** Closes those that are still waiting. */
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
