package io.sgs.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.sgs.records.MapKind;
import io.sgs.records.Mirror;
import io.sgs.records.Request;
import io.sgs.records.RequestFailedException;
import io.sgs.rooms.client.RoomClient;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One login to a {@link TestServer}. Sending returns once the game has handled the message, and
 * throws {@code IllegalStateException} if the player is not connected.
 */
public final class TestPlayer {
  /** What fits a frame after its opcode, and on a channel after the longest id. */
  private static final int MAX_BYTES = 65_534;

  private static final int MAX_CHANNEL_BYTES = 65_524;

  private final String name;
  private final Simulation simulation;
  private PlayerLink link;
  private @Nullable PlayerRecords records;
  private @Nullable PlayerRoom room;
  private @Nullable String tooOldReason;

  TestPlayer(String name, Simulation simulation, PlayerLink link) {
    this.name = name;
    this.simulation = simulation;
    this.link = link;
  }

  /** The name that was typed at login. */
  public String name() {
    return name;
  }

  /** Sends text as UTF-8. */
  public void send(String text) {
    send(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  /** Sends the buffer's remaining bytes, and leaves its position alone. */
  public void send(ByteBuffer message) {
    byte[] payload = copy(message, MAX_BYTES);
    checkConnected();
    simulation.perform(() -> link.input().message(payload));
  }

  /**
   * Sends text as UTF-8 on a channel that the player is in: of several with this name, the last
   * joined.
   */
  public void sendOn(String channel, String text) {
    sendOn(channel, ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  /** As {@link #send(ByteBuffer)}, on a channel that the player is in. */
  public void sendOn(String channel, ByteBuffer message) {
    byte[] payload = copy(message, MAX_CHANNEL_BYTES);
    checkConnected();
    Long id = Iterables.getLast(Maps.filterValues(link.channels(), channel::equals).keySet(), null);
    if (id == null) {
      throw new IllegalStateException(
          "%s is not in the channel '%s', only in %s.".formatted(name, channel, channels()));
    }
    simulation.perform(() -> link.input().channelMessage(id, payload));
  }

  /** Returns what has arrived since it was last taken, direct or on channels, in order. */
  public List<Message> takeMessages() {
    return link.takeMessages();
  }

  /** As {@link #takeMessages}, read as UTF-8. */
  public List<String> takeTexts() {
    return takeMessages().stream().map(Message::text).toList();
  }

  /**
   * Asks something of a {@link io.sgs.records.RecordGame}, and returns the answer. This and the
   * next three methods take the messages that they read.
   *
   * @throws RequestFailedException if the request is refused
   */
  public <R extends @Nullable Object> R request(Request<R> request) {
    return records().call(request);
  }

  /**
   * Sends a request that should be refused, and returns the refusal's code.
   *
   * @throws AssertionError if it succeeds
   */
  public String refusalOf(Request<?> request) {
    try {
      request(request);
    } catch (RequestFailedException refused) {
      return refused.code();
    }
    throw new AssertionError(request + " was not refused.");
  }

  /**
   * The player's mirror of a kind of map, up to date. Ask again after more has happened.
   *
   * @throws IllegalArgumentException if the game has no kind of that name
   */
  public <V extends Record & Serializable> Mirror<V> mirror(MapKind<V> kind) {
    return records().checkedMirror(kind.name(), kind.type());
  }

  /** Returns the events of a type that have arrived since they were last taken, in order. */
  public <E extends Record> List<E> takeEvents(Class<E> type) {
    return records().takeEvents(type);
  }

  /** Logs out if the version is too old, as the real clients do. */
  void stateVersion(int version) {
    RequestFailedException failure = records().failureOf("sgs/version", Map.of("version", version));
    if (failure != null && failure.code().equals("client_too_old")) {
      tooOldReason = "[client_too_old] " + failure.getMessage();
      logout();
    }
  }

  private PlayerRecords records() {
    if (records == null) {
      records = new PlayerRecords(this);
    }
    return records;
  }

  /**
   * The player's side of rooms. The player has a link to their room from the first call on, and
   * sees it from its next tick. The kit updates the client as the clock moves, and has turned its
   * interpolation off. {@link RoomClient#simulateNetwork} delays and loses its packets, the same
   * ones in each run.
   */
  public RoomClient room() {
    if (room == null) {
      room = simulation.newRoomClient(link);
    }
    return room.client;
  }

  /**
   * Sends an input for each of some ticks of the player's room, and moves the clock by those ticks.
   * If the player does not see the room yet, it first moves the clock until they do. To have
   * several players move at once, use {@link RoomClient#setInput} and {@link TestServer#advance}.
   *
   * @throws IllegalStateException if the player is in no room within five seconds
   */
  public void play(Record input, int ticks) {
    checkConnected();
    for (int millis = 0; !room().isLive(); millis++) {
      if (millis == 5000) {
        throw new IllegalStateException(name + " is in no room. Seat the player first.");
      }
      simulation.advance(Duration.ofMillis(1));
    }
    Duration period = Duration.ofSeconds(1).dividedBy(room().ticksPerSecond());
    for (int i = 0; i < ticks; i++) {
      room().sendInput(input);
      simulation.advance(period);
    }
  }

  /** The names of the channels that the player is in, in the order joined. */
  public List<String> channels() {
    return List.copyOf(link.channels().values());
  }

  /** Whether the player is logged in and has a connection. */
  public boolean isConnected() {
    return link.isConnected();
  }

  /** Why the server refused the login or ended the session; null if it gave no reason. */
  public @Nullable String reason() {
    return tooOldReason != null ? tooOldReason : link.reason();
  }

  /** Logs out, so the game hears {@code disconnected(true)}. */
  public void logout() {
    checkConnected();
    simulation.perform(() -> link.input().logout());
  }

  /**
   * Loses the connection, so the game hears {@code disconnected(false)}, or {@code dropped} if the
   * session is resumable.
   */
  public void drop() {
    checkConnected();
    simulation.perform(link::abort);
  }

  /**
   * Comes back after a {@link #drop} or a restart, and gets what was missed. If it is too late, the
   * player is not connected and has the reason.
   */
  public void resume() {
    if (!link.canResume()) {
      throw new IllegalStateException(
          name + " has nothing to resume. Use loginResumable, then drop() or restart the server.");
    }
    link = simulation.resume(link);
    PlayerRoom linked = room;
    if (linked != null) {
      simulation.perform(() -> linked.link = link);
    }
  }

  @Override
  public String toString() {
    return name;
  }

  PlayerLink link() {
    return link;
  }

  void checkConnected() {
    if (!isConnected()) {
      throw new IllegalStateException(
          name + " is not connected" + (reason() == null ? "." : ": " + reason()));
    }
  }

  private static byte[] copy(ByteBuffer message, int maxBytes) {
    if (message.remaining() > maxBytes) {
      throw new IllegalArgumentException(
          "A client cannot send %d bytes at once. The limit is %d."
              .formatted(message.remaining(), maxBytes));
    }
    byte[] payload = new byte[message.remaining()];
    message.duplicate().get(payload);
    return payload;
  }
}
