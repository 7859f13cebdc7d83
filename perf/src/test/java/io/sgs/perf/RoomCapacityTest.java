package io.sgs.perf;

import static io.sgs.perf.Harness.QUICK_SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.app.ClientSession;
import io.sgs.bot.Player;
import io.sgs.bot.RecordBot;
import io.sgs.perf.rooms.SkirmishBot;
import io.sgs.records.Api;
import io.sgs.records.RecordClient;
import io.sgs.records.RecordGame;
import io.sgs.rooms.Room;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.RoomRefusedException;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.Tick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code capacity --app} names what stops a game with rooms. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class RoomCapacityTest {
  @TempDir Path folder;

  /** Without a warm-up, the first step could end before the first room has reported its seats. */
  private Harness search(String options) throws IOException {
    Path file = folder.resolve("game.properties");
    Files.writeString(file, "sgs.app.name=Hall\nsgs.app.listener=" + HallGame.class.getName());
    return Harness.load(
            "capacity --p99 60s --warmup 3s --duration 300ms " + options + QUICK_SERVER,
            "--app",
            file,
            "--out",
            folder)
        .exitsWith(Main.PASSED);
  }

  private JsonNode run() throws IOException {
    return Harness.summary(folder).at("/series/0/runs/0");
  }

  @Test
  void aTickThatOutlastsItsPeriodIsTheLimitAndTheAnswerComesFirst() throws IOException {
    // The ten bystanders have seats too.
    Harness search = search("--from 4 --clients 40 -Dhall.slow.above=15");

    assertThat(run().get("limit").asText()).isEqualTo("tick time");
    assertThat(run().at("/answer/limit").asText()).contains("a tick of Hall", "every 50.0 ms");
    assertThat(run().at("/answer/load").asText()).contains("only logged in", "--bot CLASS");
    String[] order = {"The server holds", "Load", "Limit", "Advice", "heap per session"};
    assertThat(search.out()).containsSubsequence(order);
    assertThat(folder.resolve("report.html")).content().containsSubsequence(order);
  }

  @Test
  void aGameThatStopsSeatingPlayersHasAFullRoom() throws IOException {
    search("--from 3 --clients 40 -Dhall.seats=3 --bot " + IdleBot.class.getName());

    assertThat(run().get("limit").asText()).isEqualTo("a full room");
    assertThat(run().at("/answer/headline").asText()).isEqualTo("The server holds 3 bots.");
    assertThat(run().at("/answer/load").asText()).contains("no request", "did not play");
  }

  @Test
  void aLoginThatFailsAtTheServersLimitOfSeatsHasAFullRoom() throws IOException {
    search(
        "--from 2 -Dhall.crowded.by=player-2 -Dsgs.task.timeout=1min --bot "
            + IdleBot.class.getName());

    assertThat(run().get("limit").asText()).isEqualTo("a full room");
    assertThat(run().at("/answer/limit").asText()).contains("has 10000 seats");
    assertThat(run().at("/answer/headline").asText()).isEqualTo("The server holds 2 bots.");
  }

  @Test
  void aRefusalThatCostsNoPlayerASeatIsNoLimit() throws IOException {
    search(
        "--from 1 --clients 2 -Dhall.annex=true -Dsgs.rooms.max=1 --bot "
            + IdleBot.class.getName());

    assertThat(run().get("limit").asText()).isEqualTo("--clients");
  }

  /** The queue keeps its players waiting, so no client hears of the refusal. */
  @Test
  void skirmishIsPlayedThroughItsAccountsAndQueueUntilARoomIsRefused() throws IOException {
    Harness.load(
            "capacity --p99 60s --from 4 --clients 40 --warmup 3s --duration 300ms"
                + " --app ../conf/skirmish.properties -Dsgs.app.classpath= -Dsgs.rooms.max=1"
                + " -DqueueSeconds=1"
                + QUICK_SERVER,
            "--bot",
            SkirmishBot.class.getName(),
            "--out",
            folder)
        .exitsWith(Main.PASSED);

    assertThat(run().get("limit").asText()).isEqualTo("refused rooms");
    assertThat(run().at("/answer/limit").asText()).contains("(sgs.rooms.max)");
    assertThat(run().at("/answer/load").asText()).contains("They played in rooms");
  }

  /** The harness passes each -D to the server as a system property too. */
  public static final class HallGame extends RecordGame {
    private static final long serialVersionUID = 1;

    @Override
    protected void declare(Api api) {}

    @Override
    protected void joined(ClientSession session) {
      RoomHandle hall = Rooms.named("hall", Hall::new);
      if (session.getName().equals(System.getProperty("hall.crowded.by"))) {
        IntStream.range(0, 10_000).forEach(friend -> hall.seat("friend-" + friend));
      }
      if (Boolean.getBoolean("hall.annex") && session.getName().equals("player-1")) {
        try {
          Rooms.named("annex", Hall::new);
        } catch (RoomRefusedException full) {
          // The player stays in the hall.
        }
      }
      if (hall.players().size() < Integer.getInteger("hall.seats", 1000)) {
        hall.seat(session.getName());
      }
    }

    @Override
    protected void left(String player) {
      Rooms.unseat(player);
    }
  }

  static final class Hall extends Room<Hall.Input> {
    private static final long serialVersionUID = 1;

    record Input(boolean waves) {}

    @Override
    protected void tick(Tick tick) {
      if (seats().size() > Integer.getInteger("hall.slow.above", 1000)) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(120)); // This stands for work.
      }
    }
  }

  public static final class IdleBot extends RecordBot {
    @Override
    protected void play(Player player, RecordClient client) {}
  }
}
