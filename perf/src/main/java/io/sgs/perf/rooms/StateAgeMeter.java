package io.sgs.perf.rooms;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.RoomTransport;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import io.sgs.example.skirmish.Input;
import io.sgs.perf.wire.Varints;
import io.sgs.rooms.client.RoomClient;
import io.sgs.wire.DatagramFrames;
import java.io.IOException;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Measures how old the newest state is that players have, at each of 60 frames a second. All of
 * them are real clients in one room, so every transport carries the same ticks at the same time.
 *
 * <p>A state's age runs from when the server sent it. That is taken to be the link's delay before
 * the first of all the players got it, which needs no clock of the server's.
 */
public final class StateAgeMeter {
  private static final long FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / 60;
  private static final Duration WARM_UP = Duration.ofSeconds(5);
  private static final Duration JOINING = Duration.ofSeconds(30);

  private final long delayNanos;
  private final Map<Long, Long> firstArrivalNanos = new ConcurrentHashMap<>();
  private volatile @Nullable String failure;

  public StateAgeMeter(Duration delay) {
    this.delayNanos = delay.toNanos();
  }

  /** Returns the ages in microseconds, for each of the transports in their order. */
  public Map<String, Histogram> measure(
      Properties login, List<String> transports, int clientsEach, Duration time)
      throws IOException {
    Map<String, Histogram> ages = new LinkedHashMap<>();
    List<Player> players = new ArrayList<>();
    for (String transport : transports) {
      var micros = new Histogram(3);
      ages.put(transport, micros);
      login.setProperty("transport", transport);
      for (int i = 0; i < clientsEach; i++) {
        var player = new Player(transport + i, clientsEach * transports.size(), micros);
        players.add(player);
        player.client.login(login);
      }
    }
    BooleanSupplier allPlay = () -> players.stream().allMatch(player -> player.newestTick >= 0);
    runFrames(players, JOINING, allPlay, false);
    if (!allPlay.getAsBoolean()) {
      throw new IOException("Not every player had state within " + JOINING.toSeconds() + " s.");
    }
    runFrames(players, WARM_UP, () -> false, false);
    runFrames(players, time, () -> false, true);
    return ages;
  }

  private void runFrames(List<Player> players, Duration time, BooleanSupplier done, boolean counts)
      throws IOException {
    long endNanos = System.nanoTime() + time.toNanos();
    while (System.nanoTime() - endNanos < 0 && !done.getAsBoolean()) {
      if (failure != null) {
        throw new IOException(failure);
      }
      for (Player player : players) {
        if (counts) {
          long sentNanos = requireNonNull(firstArrivalNanos.get(player.newestTick)) - delayNanos;
          player.micros.recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - sentNanos));
        }
      }
      players.forEach(player -> player.room.update());
      // Frames that were locked to the ticks would see only three of a state's ages.
      LockSupport.parkNanos(FRAME_NANOS);
    }
  }

  /** A client whose room's packets pass through here, so that it sees when each state comes. */
  private final class Player implements SimpleClientListener, RoomTransport {
    final SimpleClient client;
    final RoomClient room;
    final Histogram micros;
    volatile long newestTick = -1;
    private final String name;
    private final int roomSize;

    Player(String name, int roomSize, Histogram micros) {
      this.name = name;
      this.roomSize = roomSize;
      this.micros = micros;
      client = new SimpleClient(this);
      room = new RoomClient(this);
      room.setInput(() -> new Input(1, 0, 0, false));
    }

    private void arrived(ByteBuf packet) {
      if (packet.readByte() != DatagramFrames.ROOM_STATE) {
        return;
      }
      packet.skipBytes(1); // The generation.
      Varints.read(packet); // The packet's number.
      Varints.read(packet); // Its base.
      long tick = Varints.read(packet);
      Varints.read(packet); // The last input used.
      boolean partial = packet.readByte() < 0;
      Varints.read(packet); // How long the base was known.
      // The empty packet that a stalled client gets holds no state.
      if (!partial || packet.isReadable()) {
        firstArrivalNanos.putIfAbsent(tick, System.nanoTime());
        newestTick = Math.max(newestTick, tick);
      }
    }

    @Override
    public void listen(Listener listener) {
      client
          .roomTransport()
          .listen(
              new Listener() {
                @Override
                public void linked() {
                  listener.linked();
                }

                @Override
                public void received(byte[] packet) {
                  arrived(Unpooled.wrappedBuffer(packet));
                  listener.received(packet);
                }

                @Override
                public void unlinked(boolean sessionIsOver) {
                  listener.unlinked(sessionIsOver);
                }
              });
    }

    @Override
    public void send(byte[] packet) {
      client.roomTransport().send(packet);
    }

    @Override
    public PasswordAuthentication getPasswordAuthentication() {
      return new PasswordAuthentication(RoomGame.PLAYER_PREFIX + name, new char[0]);
    }

    @Override
    public void loggedIn() {
      try {
        client.send(ByteBuffer.allocate(9).put(RoomGame.JOIN).putInt(0).putInt(roomSize).flip());
      } catch (IOException e) {
        failure = e.getMessage();
      }
    }

    @Override
    public void loginFailed(String reason) {
      failure = name + " could not log in: " + reason;
    }

    @Override
    public void disconnected(boolean graceful, @Nullable String reason) {
      failure = name + " was disconnected: " + reason;
    }

    @Override
    public ClientChannelListener joinedChannel(ClientChannel channel) {
      throw new IllegalStateException("This game has no channels.");
    }

    @Override
    public void receivedMessage(ByteBuffer message) {}

    @Override
    public void reconnecting() {}

    @Override
    public void reconnected() {}
  }
}
