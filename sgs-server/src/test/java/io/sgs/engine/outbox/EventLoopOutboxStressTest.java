package io.sgs.engine.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.sgs.app.Delivery;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.testing.Racers;
import io.sgs.protocol.SessionLink;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class EventLoopOutboxStressTest {
  private static final int POSTERS = 3;

  @Test
  void whatEachThreadPostsIsFlushedOnceAndInOrder() throws Exception {
    try (var platform = new ThreadedPlatform(getClass().getClassLoader())) {
      var fatal = new CompletableFuture<Throwable>();
      platform.onFatal(fatal::complete);
      var backlog = new Backlog(0, Signal.NONE);
      var outboxes =
          new Outboxes(
              new OutboxLimits(1 << 30, Duration.ofHours(1), 1L << 40),
              backlog,
              platform,
              new Alarms(platform),
              Signal.NONE);
      Executor loop = platform.startPool("loop", 1, Integer.MAX_VALUE);
      List<Client> clients = List.of(new Client(outboxes, loop, 1), new Client(outboxes, loop, 2));
      var audience = new Recipients(clients.stream().map(client -> client.outbox).toList());
      BooleanSupplier racing = Racers.forMillis(1500);

      Racers.run(
          POSTERS,
          (poster, random) -> {
            long sent = 0;
            do {
              for (int burst = 1 << random.nextInt(8); burst > 0; burst--) {
                byte[] payload = ByteBuffer.allocate(1000).putInt(poster).putLong(++sent).array();
                var message = new Outbound.Message(payload, Delivery.RELIABLE);
                if (random.nextBoolean()) {
                  audience.post(message);
                } else {
                  clients.forEach(client -> client.outbox.post(message));
                }
                Racers.jitter(random);
              }
              long last = sent;
              Racers.await(
                  "the flush",
                  () ->
                      fatal.isDone()
                          || clients.stream()
                              .allMatch(client -> client.flushed.get(poster) == last));
            } while (racing.getAsBoolean() && !fatal.isDone());
          });

      assertThat(fatal).isNotDone();
      Racers.await(
          "the event loop to drain, and the backlog with it",
          () -> outboxes.areDrained() && !backlog.isFull());
    }
  }

  /** A link that falls behind now and then. */
  private static final class Client implements InvocationHandler {
    final AtomicLongArray flushed = new AtomicLongArray(POSTERS);
    final Outbox outbox;
    private final Executor loop;
    private final SplittableRandom random;
    private final long[] written = new long[POSTERS];
    private boolean writable = true;

    Client(Outboxes outboxes, Executor loop, long seed) {
      this.loop = loop;
      this.random = new SplittableRandom(seed);
      SessionLink link = Reflection.newProxy(SessionLink.class, this);
      this.outbox = new Outbox(outboxes.of(link), link);
    }

    @Override
    public Object invoke(Object link, Method method, Object[] arguments) {
      return switch (method.getName()) {
        case "executor" -> loop;
        case "isWritable" -> writable;
        case "unsentBytes" -> 0L;
        case "message" -> write(ByteBuffer.wrap((byte[]) arguments[0]));
        case "flush" -> flush();
        default -> throw new AssertionError(method);
      };
    }

    private Void write(ByteBuffer payload) {
      int poster = payload.getInt();
      assertThat(payload.getLong()).isEqualTo(++written[poster]);
      if (random.nextInt(50) == 0) {
        writable = false;
        loop.execute(
            () -> {
              writable = true;
              outbox.writable();
            });
      }
      return null;
    }

    private Void flush() {
      for (int poster = 0; poster < POSTERS; poster++) {
        flushed.set(poster, written[poster]);
      }
      return null;
    }
  }
}
