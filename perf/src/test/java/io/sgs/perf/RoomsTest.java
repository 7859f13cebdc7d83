package io.sgs.perf;

import static io.sgs.perf.Harness.QUICK_SERVER;
import static io.sgs.perf.Harness.figure;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.bot.Player;
import io.sgs.example.skirmish.Doubles;
import io.sgs.example.skirmish.Fighter;
import io.sgs.example.skirmish.Input;
import io.sgs.example.skirmish.SkirmishGame;
import io.sgs.perf.rooms.RoomGame;
import io.sgs.perf.rooms.SkirmishBot;
import io.sgs.records.RecordClient;
import io.sgs.rooms.Room;
import io.sgs.rooms.Tick;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the harness says of rooms, on real server processes. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class RoomsTest {
  @TempDir Path folder;

  /** A run has a fixed length, so a busy machine gets longer ones until one has seen enough. */
  private JsonNode runUntil(String line, Predicate<JsonNode> enough) throws IOException {
    for (int seconds = 1; ; seconds *= 4) {
      Harness.load(line + QUICK_SERVER + " --warmup 0 --duration " + seconds + "s", "--out", folder)
          .exitsWith(Main.PASSED);
      JsonNode all = Harness.summary(folder).required("series");
      if (enough.test(all.get(0))) {
        return all;
      }
      assertThat(seconds).as("the length of a run that gave %s", all).isLessThan(16);
    }
  }

  @Test
  void recordBotTurnsItsFighterInARoom() throws IOException {
    runUntil(
        ("bot --clients 1 --resumable -Dsgs.app.listener=%s --bot %s -DqueueSeconds=0"
                + " -Dsgs.app.authenticators=accounts"
                + " -Dsgs.auth.password.register=true")
            .formatted(SkirmishGame.class.getName(), Walker.class.getName()),
        series -> Walker.hasTurned);
  }

  @Test
  void baselineSendsAsManyBytesAsTheRoomsDid() throws IOException {
    JsonNode all =
        runUntil(
            "rooms --clients 4 --against netty",
            series -> series.get("medians").has("bytes per moved entity"));

    assertThat(figure(all.get(0), "bytes per moved entity")).isBetween(3.0, 8.0);
    assertThat(figure(all.get(1), "bytes per player and tick"))
        .isEqualTo((double) Math.round(figure(all.get(0), "bytes per player and tick")));
  }

  @Test
  void roomsArePlayedOverWebTransport() throws IOException {
    JsonNode all =
        runUntil(
            "rooms --clients 4 --transport webtransport",
            series -> series.get("medians").has("bytes per moved entity"));

    assertThat(figure(all.get(0), "bytes per moved entity")).isBetween(3.0, 8.0);
  }

  @Test
  void skippedTicksCountAsLate() throws IOException {
    JsonNode all =
        runUntil(
            "rooms --clients 1 -Dsgs.app.listener=" + SlowGame.class.getName(),
            series -> series.at("/medians/skipped ticks/value").asDouble() > 0);

    assertThat(figure(all.get(0), "p50")).isGreaterThan(100);
  }

  @Test
  void stallHoldsUpTransfers() throws IOException {
    runUntil(
        "rooms --clients 4 --beside stall", series -> figure(series, "slowest transfer") > 900);
  }

  /** Takes a seat in Skirmish, and watches for its input to come back as its fighter's aim. */
  public static final class Walker extends SkirmishBot {
    static volatile boolean hasTurned;

    @Override
    protected void play(Player player, RecordClient client) {
      var unused = client.request(new Doubles.Play());
      roomClient().setInput(() -> new Input(0, 1, 2, false));
      var fighters = roomClient().entities(Fighter.class);
      player.every(
          Duration.ofMillis(10),
          () -> fighters.forEach(fighter -> hasTurned = Math.abs(fighter.aim - 2) < 0.1));
    }
  }

  /** Seats players in rooms whose every tick takes two periods. */
  public static final class SlowGame extends RoomGame {
    private static final long serialVersionUID = 1;

    @Override
    protected Room<?> newRoom(int players) {
      return new SlowRoom();
    }
  }

  static final class SlowRoom extends Room<Input> {
    private static final long serialVersionUID = 1;

    @Override
    protected void tick(Tick tick) {
      LockSupport.parkNanos(2L * RoomGame.TICK_MILLIS * 1_000_000);
    }
  }
}
