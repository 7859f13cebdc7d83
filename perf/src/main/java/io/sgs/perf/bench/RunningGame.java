package io.sgs.perf.bench;

import io.sgs.app.Delivery;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.perf.game.LoadGame;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A whole engine on its real threads, whose players have no sockets and no codec. */
final class RunningGame implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 120;

  private final ExecutorService loop = Executors.newSingleThreadExecutor();
  private final TempServer server;

  // Owned by the loop.
  private final List<SessionInput> players = new ArrayList<>();
  private CompletableFuture<Boolean> answered = new CompletableFuture<>();
  private int awaited;
  private long channelId;

  /** With {@code durable}, the store is RocksDB and syncs; without, it is in memory. */
  RunningGame(Class<? extends LoadGame> game, boolean durable, int playerCount) {
    // One session stands for many here. These are checked as any are, and never reached.
    var limits = Map.of("sgs.session.rate.messages", "10000000", "sgs.session.rate.bytes", "4 GiB");
    server = new TempServer(game, durable, limits);
    exchange(
        playerCount,
        unused -> {
          for (int i = 0; i < playerCount; i++) {
            var credentials = new NamePasswordCredentials("player-" + i, new char[0]);
            players.add(server.node.engine().gateway().login(new CountingLink(), credentials));
          }
        });
  }

  /** Has the players speak, and waits until they have been told this many things. */
  void exchange(int answers, Consumer<List<SessionInput>> speak) {
    var done = new CompletableFuture<Boolean>();
    loop.execute(
        () -> {
          answered = done;
          awaited = answers;
          speak.accept(players);
        });
    done.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }

  /** The channel that was joined last. For use inside {@link #exchange}. */
  long channelId() {
    return channelId;
  }

  @Override
  public void close() {
    server.close();
    loop.shutdown();
  }

  private final class CountingLink implements SessionLink {
    private void count() {
      if (--awaited == 0) {
        answered.complete(true);
      }
    }

    private void fail(@Nullable String reason) {
      answered.completeExceptionally(new IllegalStateException("A player was dropped: " + reason));
    }

    @Override
    public Executor executor() {
      return loop;
    }

    @Override
    public @Nullable InetSocketAddress remoteAddress() {
      return null;
    }

    @Override
    public void loginAccepted() {
      count();
    }

    @Override
    public void message(byte[] payload, Delivery delivery) {
      count();
    }

    @Override
    public void joined(ChannelInfo channel) {
      channelId = channel.id();
      count();
    }

    @Override
    public void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery) {
      count();
    }

    @Override
    public void loginRefused(String reason) {
      fail(reason);
    }

    @Override
    public void disconnected(@Nullable String reason) {
      fail(reason);
    }

    @Override
    public void abort() {
      fail("aborted");
    }

    @Override
    public boolean isWritable() {
      return true;
    }

    @Override
    public long unsentBytes() {
      return 0;
    }

    @Override
    public void left(ChannelInfo channel) {}

    @Override
    public void loggedOut() {}

    @Override
    public void flush() {}

    @Override
    public void pauseReading() {}

    @Override
    public void resumeReading() {}
  }
}
