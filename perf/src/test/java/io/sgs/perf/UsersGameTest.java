package io.sgs.perf;

import static io.sgs.perf.Harness.BRIEF;
import static io.sgs.perf.Harness.QUICK_SERVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.Task;
import io.sgs.bot.Bot;
import io.sgs.bot.Player;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --app}, on games and properties files that were not written for the harness. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class UsersGameTest {
  @TempDir Path folder;

  private Harness load(String line, String... settings) throws IOException {
    Path file = folder.resolve("game.properties");
    Files.writeString(
        file,
        "sgs.app.name=Mine\nsgs.app.listener=%s\n%s\n"
            .formatted(Greeter.class.getName(), String.join("\n", settings)));
    return Harness.load(line + BRIEF + QUICK_SERVER, "--app", file, "--out", folder);
  }

  /** At this rate each departure is overdue, so a client leaves as soon as it is accepted. */
  @ParameterizedTest
  @ValueSource(strings = {"tcp", "tls", "ws", "sse", "poll", "in-process"})
  void whatFollowsAnAcceptanceIsNotGivenToTheNextLogin(String transport) throws IOException {
    load("churn --clients 4 --rate 5000 --max-growth 1000 --transport " + transport)
        .exitsWith(Main.PASSED);
  }

  @Test
  void whatAGameKeepsForEachNameIsNoLeak() throws IOException {
    load("churn --clients 4 --rate 5000 --max-growth 1000").exitsWith(Main.PASSED);

    assertThat(
            Files.readAllLines(folder.resolve("server.log")).stream()
                .filter(line -> line.contains("Greeting "))
                .distinct())
        .hasSize(4);
  }

  @Test
  void noPortOrFolderOfTheGamesOwnServerIsUsed() throws IOException {
    try (var main = takenPort();
        var web = takenPort();
        var admin = takenPort();
        var text = takenPort();
        var packed = takenPort()) {
      Files.writeString(
          Files.createDirectories(folder.resolve("classes/META-INF")).resolve("app.properties"),
          "sgs.acceptor.packed.port=" + packed.getLocalPort());

      load(
              "idle --clients 3",
              "sgs.app.classpath=classes",
              "sgs.app.root=saved",
              "sgs.backup.folder=copies",
              "sgs.cluster.url=not a database",
              "com.sun.sgs.app.port=" + main.getLocalPort(),
              "sgs.web.port=" + web.getLocalPort(),
              "sgs.admin.port=" + admin.getLocalPort(),
              "sgs.acceptor.text.port=" + text.getLocalPort())
          .exitsWith(Main.PASSED);
    }

    assertThat(folder.resolve("saved")).doesNotExist();
    assertThat(folder.resolve("server.log"))
        .content()
        .contains("Mine is ready", "Backups go to ")
        .doesNotContain(folder.resolve("copies").toString());
  }

  private static ServerSocket takenPort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "ws"})
  void aFileForProductionLetsTheClientsInAndStaysOnLoopback(String transport) throws IOException {
    load(
            "idle --clients 3 --transport " + transport,
            "sgs.net.protocol=line",
            "sgs.net.tls=true",
            "sgs.net.proxy=true",
            "sgs.net.connections.per.address=1",
            "sgs.web.port=0",
            "sgs.web.address=0.0.0.0",
            "sgs.web.tls=true",
            "sgs.web.proxy=true",
            "sgs.acceptor.text.port=0",
            "sgs.acceptor.text.address=0.0.0.0",
            "sgs.tls.certificate=only-in-production.pem")
        .exitsWith(Main.PASSED);

    assertThat(folder.resolve("server.log")).content().doesNotContain("0.0.0.0");
  }

  @Test
  void aGameThatIsFullHasFoundItsCapacity() throws IOException {
    Harness run = load("capacity --from 8 --p99 60s", "seats=12");

    assertThat(run.exitsWith(Main.PASSED).out())
        .contains("The server holds 12 silent clients.", "The server refused a login.");
  }

  @Test
  void aStepThatIsShorterThanItsAnswersWaitsForOne() throws IOException {
    Harness run =
        load("capacity --from 1 --clients 1 --p99 60s --bot " + PatientBot.class.getName());

    assertThat(run.exitsWith(Main.PASSED).out()).contains("holds at least 1 bot");
  }

  /** One hash of the file's size would not fit the heap. */
  @Test
  void theCostOfPasswordsIsNoPartOfCapacity() throws IOException {
    Harness run =
        load(
            "capacity --from 8 --clients 10 --p99 60s --heap 64m",
            "sgs.app.authenticators=password",
            "sgs.auth.password.hash.memory=1g");

    assertThat(run.exitsWith(Main.PASSED).out())
        .contains("holds at least 10 silent clients.", "the times of logins");
  }

  @Test
  void aGameThatRefusesTheFirstStepFailsTheRun() throws IOException {
    Harness run = load("capacity --from 8 --p99 60s", "seats=4");

    assertThat(run.exitsWith(Main.FAILED).out())
        .contains("was refused")
        .doesNotContain("The server holds");
  }

  public static final class PatientBot implements Bot {
    @Override
    public void loggedIn(Player player) {
      player.every(
          Duration.ofMillis(100),
          () -> player.request(ByteBuffer.allocate(1), answer -> answer.remaining() == 1));
    }

    @Override
    public void received(Player player, ByteBuffer greeting) {}
  }

  private record LateAnswer() implements Task, Serializable {
    @Override
    public void run() {
      AppContext.getChannelManager().getChannel("lobby").send(null, ByteBuffer.allocate(1));
    }
  }

  /** Joins each player to a channel and greets them, as most games do. It answers after 2 s. */
  public static final class Greeter implements AppListener, ClientSessionListener, Serializable {
    private static final long serialVersionUID = 1;

    private int seats;

    @Override
    public void initialize(Properties properties) {
      seats = Integer.parseInt(properties.getProperty("seats", "1000"));
      AppContext.getChannelManager().createChannel("lobby", null, Delivery.RELIABLE);
      System.out.println("Backups go to " + properties.getProperty("sgs.backup.folder"));
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      // The harness numbers its players from 0, and its ten bystanders have a second number.
      String[] name = session.getName().split("-", -1);
      if (name.length == 2 && Integer.parseInt(name[1]) >= seats) {
        return null;
      }
      AppContext.getChannelManager().getChannel("lobby").join(session);
      session.send(UTF_8.encode("Welcome"));
      System.out.println("Greeting " + session.getName());
      return new Greeter();
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      AppContext.getTaskManager().scheduleTask(new LateAnswer(), 2000);
    }

    @Override
    public void disconnected(boolean graceful) {}
  }
}
