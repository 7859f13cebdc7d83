package io.sgs.bot;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sgs.records.RecordClient;
import io.sgs.rooms.client.RoomClient;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Bot} for a game that speaks in records. Every request is timed, those for snapshots too.
 * A refusal is an answer like any other. An error of the server's own fails the run.
 */
public abstract class RecordBot implements Bot {
  private static final Pattern FAULT =
      Pattern.compile(
          "\\{\"id\":\\w+,\"error\":\\{\"code\":\"(internal|bad_request|unknown_request|client_too_old)\"");
  private static final ByteBuffer ANSWER = US_ASCII.encode("{\"id\":");
  private static final int OPENING_BYTES = 200;
  private static final Duration FRAME = Duration.ofSeconds(1).dividedBy(60);

  private final int version;
  private @Nullable Carrier carrier;
  private @Nullable RoomClient room;
  private long updatedNanos;

  /** For a bot that states no version. */
  protected RecordBot() {
    this(0);
  }

  /**
   * For a bot that was built for a {@linkplain io.sgs.records.Api#version version} of the game's
   * API. The run fails if that is too old.
   */
  protected RecordBot(int version) {
    if (version < 0) {
      throw new IllegalArgumentException("A version cannot be negative, as " + version + " is.");
    }
    this.version = version;
  }

  /** Called once the server has accepted the login. Add listeners and set timers from here. */
  protected abstract void play(Player player, RecordClient client);

  /**
   * This player's side of rooms. From the first call on, it is updated once for each of the room's
   * ticks, so a bot only gives it an input and reads its entities.
   *
   * @throws IllegalStateException before {@link #play} is called
   */
  protected final RoomClient roomClient() {
    if (carrier == null) {
      throw new IllegalStateException("A bot has no room before its login. Call this from play.");
    }
    if (room == null) {
      room = new RoomClient(carrier.player.roomTransport());
      carrier.player.every(FRAME, this::updateRoom);
    }
    return room;
  }

  /**
   * An update visits every entity in view, and is most of what a bot costs. So the frames between
   * two ticks are skipped, and so are those that a late generator would run back to back.
   */
  private void updateRoom() {
    RoomClient client = requireNonNull(room);
    long nowNanos = System.nanoTime();
    int rate = client.ticksPerSecond();
    if (rate == 0 || nowNanos - updatedNanos >= 1_000_000_000L / rate - FRAME.toNanos() / 2) {
      updatedNanos = nowNanos;
      client.update();
    }
  }

  @Override
  public final void loggedIn(Player player) {
    carrier = new Carrier(player);
    if (version != 0) {
      carrier.stateVersion(version);
    }
    play(player, carrier);
  }

  @Override
  public final void received(Player player, ByteBuffer message) {
    if (isAnswer(message)) {
      player.fail("got an answer to no request");
    }
    requireNonNull(carrier).take(null, message);
  }

  /**
   * Feeds the client's events and mirrors, so an override for the game's own channels must call it.
   */
  @Override
  public void receivedOnChannel(Player player, String channel, ByteBuffer message) {
    requireNonNull(carrier).take(channel, message);
  }

  /** Answers come in the order of their requests. */
  private static boolean isAnswer(ByteBuffer message) {
    return message.remaining() >= ANSWER.remaining()
        && message.slice(message.position(), ANSWER.remaining()).equals(ANSWER);
  }

  private static final class Carrier extends RecordClient {
    private final Player player;

    /** Whether the next answer is to the version, of which a server of 0.1.0 knows nothing. */
    private boolean awaitsVersion;

    Carrier(Player player) {
      this.player = player;
    }

    void stateVersion(int version) {
      awaitsVersion = true;
      var unused = request("sgs/version", Map.of("version", version));
    }

    @Override
    protected void send(ByteBuffer message) {
      player.request(message, RecordBot::isAnswer, this::answered);
    }

    private void answered(ByteBuffer answer) {
      CharSequence opening =
          UTF_8.decode(
              answer.slice(answer.position(), Math.min(answer.remaining(), OPENING_BYTES)));
      Matcher fault = FAULT.matcher(opening);
      if (fault.lookingAt() && !(awaitsVersion && fault.group(1).equals("unknown_request"))) {
        player.fail("had a request fail: " + opening);
      }
      awaitsVersion = false;
      take(null, answer);
    }

    void take(@Nullable String channel, ByteBuffer message) {
      receive(channel, message);
    }
  }
}
