package io.sgs.perf;

import static io.sgs.perf.Harness.QUICK_SERVER;
import static io.sgs.perf.Harness.figure;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.bot.Bot;
import io.sgs.bot.Player;
import io.sgs.perf.game.EchoGame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code --reloads}, on real server processes and real class loaders. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class ReloadsTest {
  @TempDir Path folder;

  @Test
  void roomsAndUpdatesPlayThroughReloadsThatLeaveNoClassesBehind() throws IOException {
    Harness.load(
            "rooms --clients 4 --beside update --beside-clients 10 --beside-rate 20 --reloads 45"
                + " --warmup 0 --duration 1s"
                + QUICK_SERVER,
            "--out",
            folder)
        .exitsWith(Main.PASSED);

    JsonNode series = Harness.summary(folder).required("series").get(0);
    assertThat(figure(series, "reloads")).isEqualTo(45);
    assertThat(figure(series, "slowest update in the calm")).isPositive();
    // Each build loads over 30 classes, so 40 that stayed would add over 1,200. The first record
    // that the game sends loads about 600 of Jackson, and may come at any time.
    assertThat(figure(series, "classes after reload 45"))
        .isLessThan(figure(series, "classes after reload 5") + 900);
  }

  @Test
  void roomsThatChurnThroughAReloadAreClosed() throws IOException {
    // A match lasts 3 s, so each of the two groups of players moves on twice. Rooms that stayed
    // open
    // would then be more than the run allows.
    Harness.load(
            "rooms --churn --clients 8 --reloads 1 --max-growth 50 --warmup 0 --duration 7s"
                + QUICK_SERVER,
            "--out",
            folder)
        .exitsWith(Main.PASSED);

    JsonNode series = Harness.summary(folder).required("series").get(0);
    assertThat(figure(series, "matches finished")).isGreaterThanOrEqualTo(3);
    assertThat(figure(series, "metaspace")).isPositive();
  }

  @Test
  void usersGameIsReloadedFromItsOwnClassPath() throws IOException {
    Path classes = Path.of("target/classes").toAbsolutePath();

    loadApp(EchoGame.class, "sgs.app.classpath=" + classes).exitsWith(Main.PASSED);

    assertThat(figure(Harness.summary(folder).at("/series/0"), "reloads")).isEqualTo(1);
  }

  @Test
  void gameThatCannotBeReloadedFailsTheRunWithTheReason() throws IOException {
    Harness run = loadApp(UsersGameTest.Greeter.class, "");

    assertThat(run.exitsWith(Main.FAILED).out()).contains("List it only in sgs.app.classpath");
  }

  private Harness loadApp(Class<?> listener, String setting) throws IOException {
    Path file = folder.resolve("game.properties");
    Files.writeString(
        file, "sgs.app.name=Mine\nsgs.app.listener=%s\n%s".formatted(listener.getName(), setting));
    String line = "bot --clients 1 --reloads 1 --bot " + Silent.class.getName();
    return Harness.load(line + Harness.BRIEF + QUICK_SERVER, "--app", file, "--out", folder);
  }

  public static final class Silent implements Bot {
    @Override
    public void loggedIn(Player player) {}

    @Override
    public void received(Player player, ByteBuffer message) {}
  }
}
