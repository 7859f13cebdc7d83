package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.Accounts;
import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.service.Announcer;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.web.JavaPlayer;
import io.sgs.engine.web.Programs;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.Tick;
import io.sgs.testsupport.FirstRelease;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Nodes of release 0.1.0 and of this build serve one world. See docs/reference/compatibility.md.
 */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class MixedReleasesTest {
  private static final String TOKEN = "the-token-of-the-operator";
  private static final int TRADES_EACH = 25;

  /** Each message moves a coin from the bank to its sender, and tells the channel both totals. */
  private static final String GAME =
      """
      import io.sgs.app.*;
      import java.io.Serializable;
      import java.nio.ByteBuffer;

      public class Exchange implements AppListener, Serializable {
        public void initialize(java.util.Properties settings) {
          AppContext.getDataManager().setBinding("bank", new Purse());
          AppContext.getChannelManager().createChannel("floor", null, Delivery.RELIABLE);
        }
        public ClientSessionListener loggedIn(ClientSession session) {
          AppContext.getChannelManager().getChannel("floor").join(session);
          return new Trader(session.getName(), AppContext.getDataManager().createReference(new Purse()));
        }
      }
      class Purse implements ManagedObject, Serializable { int coins; }
      record Trader(String name, ManagedReference<Purse> purse) implements ClientSessionListener, Serializable {
        public void receivedMessage(ByteBuffer message) {
          var bank = (Purse) AppContext.getDataManager().getBinding("bank");
          bank.coins--;
          purse.get().coins++;
          String news = name + " " + purse.get().coins + " " + -bank.coins;
          AppContext.getChannelManager().getChannel("floor").send(ByteBuffer.wrap(news.getBytes()));
        }
        public void disconnected(boolean graceful) {}
      }
      """;

  private static ScratchDatabase database;
  private static FirstRelease firstRelease;

  @TempDir Path folder;
  private final List<AutoCloseable> started = new ArrayList<>();
  private final List<JavaPlayer> players = new ArrayList<>();
  private final Map<String, Integer> coins = new HashMap<>();
  private String url;
  private int trades;

  private record OldNode(Child process, int adminPort, int port) {}

  record Input(@Range(min = 0, max = 1) int step) {}

  static final class Hall extends Room<Input> {
    @Override
    protected void tick(Tick tick) {}
  }

  @BeforeAll
  static void prepare() throws Exception {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    firstRelease = FirstRelease.build();
    database = ScratchDatabase.start("fsync=off");
  }

  @AfterAll
  static void closeDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @BeforeEach
  void installGame() throws Exception {
    url = database.newWorld();
    Announcer.reset();
    install(GAME);
  }

  @AfterEach
  void stop() throws Exception {
    players.forEach(player -> player.client.logout(true));
    for (AutoCloseable each : started) {
      each.close();
    }
  }

  @Test
  void aWorldOfTheFirstReleaseIsUpgradedNodeByNodeAndCanGoBackMeanwhile() throws Exception {
    OldNode old = startOld();
    logIn("ann", old.port);
    Node first = startNew(Announcer.LISTED);
    logIn("bob", first.port());
    Announcer.CALLS.expect("lone activate 1");
    tradeDuring(() -> {});

    // The old node spares a field that a reloaded build has added, until that build is gone again.
    install(GAME.replace("int coins;", "int coins, gems;"));
    first.reload();
    players.get(1).client.send(UTF_8.encode("trade"));
    expectTrades(1);
    tradeDuring(
        () -> {
          old.process.awaitLine("Purse.gems");
          install(GAME);
          first.reload();
        });

    // Bob resumes on the old node, which is the only other one.
    tradeDuring(() -> drain(first.adminPort()));
    first.termination().get(60, SECONDS);
    tradeDuring(() -> {});

    Node second = startNew(Announcer.LISTED);
    tradeDuring(() -> drain(old.adminPort));
    assertThat(old.process.exitStatus()).isZero();
    tradeDuring(() -> {});
    assertThat(second.sessionCount()).isEqualTo(2);
    assertThat(Announcer.CALLS.drain()).endsWith("lone activate 2");
    assertThat(complaintsOf(old)).singleElement().asString().contains("Purse.gems");
  }

  @Test
  void theFirstReleaseJoinsANewWorldUntilThatHoldsRoomsAndAccounts() throws Exception {
    Node first = startNew(Announcer.LISTED);
    Announcer.CALLS.expect("lone activate 1");
    first.reload();
    OldNode old = startOld();
    logIn("ann", old.port);
    logIn("bob", first.port());
    tradeDuring(() -> {});

    try (Child check = oldSgs("store", "check", settings().toString())) {
      assertThat(check.exitStatus()).as("%s %s", check.output(), check.errors()).isZero();
    }

    // The old node outlives all the others, so whatever they leave falls to it.
    Node withAccounts = startNew("sgs.app.authenticators=accounts");
    long hall =
        call(
            withAccounts,
            txn -> {
              Accounts.get().create("cat");
              Rooms.named("hall", Hall::new).seat("ann");
              return Rooms.find("hall").id();
            });
    withAccounts.close();
    tradeDuring(first::close);
    tradeDuring(() -> {});

    try (Child refused = oldSgs("run", settings().toString())) {
      assertThat(refused.exitStatus()).isOne();
      assertThat(String.join("\n", refused.errors()))
          .contains("cannot read all that is stored", "RoomRecord", "StoredAccount");
    }
    Node last = startNew("sgs.app.authenticators=accounts");
    boolean hasAccount = call(last, txn -> Accounts.get().find("cat") != null);
    List<String> seated = call(last, txn -> Rooms.withId(hall).players());
    assertThat(hasAccount).isTrue();
    assertThat(seated).containsExactly("ann");
    tradeDuring(() -> {});
    old.process.terminate();
    assertThat(old.process.exitStatus()).isZero();
    assertThat(complaintsOf(old)).isEmpty();
  }

  private static List<String> complaintsOf(OldNode node) throws InterruptedException {
    return node.process.output().stream()
        .filter(line -> line.matches(".*(WARN|ERROR).*") && !line.contains("fsync"))
        .toList();
  }

  private void install(String game) throws IOException {
    firstRelease.compile(
        List.of(Files.writeString(folder.resolve("Exchange.java"), game)),
        Files.createDirectories(folder.resolve("game")));
  }

  private static <T> T call(Node node, Call.Body<T> body) {
    return node.engine().call(new Call<>("A test's transaction", Owner.SYSTEM, false, body));
  }

  private Path settings(String... more) throws IOException {
    Path root = Files.createTempDirectory(folder, "node");
    String common =
        """
        sgs.app.name=Exchange
        sgs.app.listener=Exchange
        sgs.app.classpath=../game
        sgs.net.address=127.0.0.1
        sgs.net.port=0
        sgs.net.threads=1
        sgs.admin.port=0
        sgs.admin.token=%s
        sgs.task.timeout=30 s
        sgs.cluster.url=%s
        """;
    return Files.writeString(
        root.resolve("app.properties"), common.formatted(TOKEN, url) + String.join("\n", more));
  }

  private Node startNew(String... more) throws IOException {
    Node node = Node.start(Config.load(settings(more), new Properties()));
    started.add(node);
    return node;
  }

  private OldNode startOld() throws Exception {
    Child process = oldSgs("run", settings().toString());
    started.add(process);
    int port = portIn(process.awaitLine("is ready on"));
    return new OldNode(process, portIn(process.awaitLine("The admin console is at")), port);
  }

  private Child oldSgs(String... arguments) throws IOException {
    ProcessBuilder command = Child.launcher(firstRelease.classPath());
    command.command().addAll(List.of(arguments));
    return new Child(command, folder);
  }

  private static int portIn(String line) {
    return Integer.parseInt(line.replaceFirst(".*127\\.0\\.0\\.1:(\\d+).*", "$1"));
  }

  private static void drain(int adminPort) throws Exception {
    var request =
        HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + adminPort + "/api/drain?seconds=600"))
            .header("Authorization", "Bearer " + TOKEN)
            .timeout(Duration.ofSeconds(60))
            .POST(HttpRequest.BodyPublishers.noBody());
    assertThat(
            HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.ofString())
                .body())
        .startsWith("Draining");
  }

  private void logIn(String name, int port) throws Exception {
    var player = new JavaPlayer(name, port, "resume=true");
    players.add(player);
    player.events.expect("loggedIn", "joined floor");
  }

  private interface Step {
    void run() throws Exception;
  }

  /** Every player must hear of every trade once, in the order in which the bank paid. */
  private void tradeDuring(Step step) throws Exception {
    sendTrades();
    step.run();
    sendTrades();
    expectTrades(2 * TRADES_EACH * players.size());
  }

  private void expectTrades(int count) throws InterruptedException {
    for (int i = 0; i < count; i++) {
      String news = nextNews(players.get(0));
      String trader = news.split(" ", -1)[1];
      trades++;
      assertThat(news)
          .isEqualTo("floor %s %d %d", trader, coins.merge(trader, 1, Integer::sum), trades)
          .isEqualTo(nextNews(players.get(1)));
    }
  }

  private void sendTrades() throws IOException {
    for (int i = 0; i < TRADES_EACH; i++) {
      for (JavaPlayer player : players) {
        player.client.send(UTF_8.encode("trade"));
      }
    }
  }

  private static String nextNews(JavaPlayer player) throws InterruptedException {
    String event = player.events.next();
    assertThat(event).as("the next event").isNotNull();
    return event.startsWith("reconnect") ? nextNews(player) : event;
  }
}
