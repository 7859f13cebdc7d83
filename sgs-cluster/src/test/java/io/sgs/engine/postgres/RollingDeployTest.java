package io.sgs.engine.postgres;

import static io.sgs.engine.postgres.Deployment.ask;
import static io.sgs.engine.postgres.Deployment.await;
import static io.sgs.engine.postgres.Deployment.drain;
import static io.sgs.engine.postgres.Deployment.sessions;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.LineClient;
import io.sgs.engine.web.CuttingProxy;
import io.sgs.engine.web.JavaPlayer;
import io.sgs.engine.web.LobbyServer;
import io.sgs.engine.web.Programs;
import io.sgs.protocol.darkstar.PublishedPlayer;
import io.sgs.server.SgsServer;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real nodes come and go under real clients. */
@Tag("slow")
class RollingDeployTest {
  private static final String TWO_SERVE = "'serving'.*'serving'";

  private final List<Talker> talkers = new ArrayList<>();
  private Deployment cluster;
  private FutureTask<?> browsers;

  @BeforeEach
  void open(@TempDir Path folder) {
    cluster = new Deployment(folder);
  }

  @AfterEach
  void close() {
    if (browsers != null) {
      browsers.cancel(true);
    }
    for (Talker talker : talkers) {
      if (talker.player.client.isConnected()) {
        talker.player.client.logout(true);
      }
    }
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void everyNodeIsReplacedAndNoSessionOrMessageIsLost() throws Exception {
    Programs.find("node");
    SgsServer first = cluster.start();
    Map<String, String> environment = Map.of("SGS_URL", "http://127.0.0.1:" + first.webPort());
    browsers = inBackground(() -> runBrowsers(environment));
    talkers.add(new Talker("tcp", first.port(), "tcp"));
    talkers.add(new Talker("java-ws", first.webPort(), "ws"));
    var plain = new JavaPlayer("plain", first.port());
    plain.events.expect("loggedIn");
    hearFrom("tcp", "java-ws", "ws", "sse", "poll");

    SgsServer second = whileTalking(cluster::start);
    drain(first, 600);
    whileTalking(() -> awaitSessions(first, 1));
    talkers.get(0).say("late");
    String[] all = {"tcp", "java-ws", "ws", "sse", "poll", "late-ws", "late-sse", "late-poll"};
    hearFrom(all);
    assertThat(List.of(sessions(first), sessions(second))).containsExactly(1, 8);
    plain.client.logout(false);

    // This one stops with no warning. Its clients came before the third node did.
    SgsServer third = whileTalking(cluster::start);
    whileTalking(() -> awaitServing(second, 3));
    hearFrom(all);
    whileTalking(() -> stop(second));
    hearFrom(all);
    assertThat(sessions(third)).isEqualTo(8);

    talkers.get(0).say("end");
    for (Talker talker : talkers) {
      talker.finish();
      assertThat(talker.resumes).isEqualTo(2);
    }
    browsers.get(60, TimeUnit.SECONDS);
  }

  private static Void runBrowsers(Map<String, String> environment) throws Exception {
    Programs.runClientTests("deploy.test.js", environment);
    return null;
  }

  private static Void awaitSessions(SgsServer node, int count) throws Exception {
    await(node, "/metrics", "\nsgs_sessions " + count + "\\.0");
    return null;
  }

  private static Void awaitServing(SgsServer node, int id) throws Exception {
    await(node, "/api/nodes", "'id':" + id + ",'own':false,'state':'serving'");
    return null;
  }

  private static Void stop(SgsServer node) {
    node.close();
    return null;
  }

  private static <T> FutureTask<T> inBackground(Callable<T> work) {
    var task = new FutureTask<>(work);
    new Thread(task, "operator").start();
    return task;
  }

  private <T> T whileTalking(Callable<T> work) throws Exception {
    FutureTask<T> task = inBackground(work);
    while (!task.isDone()) {
      talk();
    }
    return task.get();
  }

  /** Waits for more lines from each than could have been on their way already. */
  private void hearFrom(String... names) throws Exception {
    talk();
    Talker listener = talkers.get(0);
    int[] before = Arrays.stream(names).mapToInt(listener::lastHeardFrom).toArray();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    for (int i = 0; i < names.length; i++) {
      while (listener.lastHeardFrom(names[i]) < before[i] + 10) {
        assertThat(deadline - System.nanoTime()).as("time to hear " + names[i]).isPositive();
        talk();
      }
    }
  }

  /** The pause sets the rate of traffic. */
  private void talk() throws Exception {
    if (browsers != null && browsers.isDone()) {
      browsers.get();
    }
    for (Talker talker : talkers) {
      talker.keepUp();
    }
    Thread.sleep(30);
  }

  @Test
  void aDrainingNodeRedirectsWhomItCanAndItsAdminPortSpansTheCluster() throws Exception {
    String[] linePort = {"sgs.acceptor.line.port=0", "sgs.acceptor.line.protocol=line"};
    SgsServer first = cluster.start(linePort);
    var stayer = new JavaPlayer("stayer", first.port());
    stayer.events.expect("loggedIn", "joined lobby");
    drain(first, 600);
    new JavaPlayer("early", first.port()).events.expect("loginFailed The server is stopping.");

    SgsServer second = cluster.start(linePort);
    awaitServing(first, 2);
    var published = new PublishedPlayer();
    published.login(first.port(), "old", "");
    published.events.expect("loggedIn", "joined lobby");
    published.send("hello");
    published.events.expect("message hello");
    assertThat(sessions(second)).isEqualTo(1);
    try (var line = new LineClient(first.port("line"))) {
      assertThat(line.type("login lee").next()).isEqualTo("refused The server is stopping.");
    }

    assertThat(openLink(second, "http://127.0.0.1:" + first.webPort())).isEqualTo(200);
    assertThat(openLink(second, "http://localhost:" + first.webPort())).isEqualTo(200);
    assertThat(openLink(second, "http://127.0.0.1:" + first.adminPort())).isEqualTo(403);

    await(
        second,
        "/api/nodes",
        "'id':1,'own':false,'state':'draining','host':'127.0.0.1'.*'main','port':%d}.*'sessions':1.*'id':2,'own':true"
            .formatted(first.port()));
    assertThat(ask(first, "GET", "/api/players"))
        .containsPattern("'old'.*'node':2.*'stayer'.*'node':1");
    assertThat(ask(first, "GET", "/api/channels")).contains("'members':2");
    assertThat(ask(first, "POST", "/api/backup")).startsWith("409").contains("pg_dump");
    var broadcast =
        HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + first.webPort() + "/sgs/channels/lobby"))
            .header("Authorization", "Bearer " + LobbyServer.TOKEN)
            .POST(HttpRequest.BodyPublishers.ofString("news"));
    Deployment.HTTP.send(broadcast.build(), HttpResponse.BodyHandlers.discarding());
    published.events.expect("lobby news");
    assertThat(ask(first, "POST", "/api/disconnect?player=old")).startsWith("200");
    published.events.expect("left lobby", "disconnected false");

    ask(first, "POST", "/api/reopen");
    await(second, "/api/nodes", TWO_SERVE);
    new JavaPlayer("later", first.port()).events.expect("loggedIn");
    assertThat(sessions(first)).isEqualTo(2);
  }

  private static int openLink(SgsServer node, String origin) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + node.webPort() + "/sgs/poll"))
            .header("Origin", origin)
            .POST(HttpRequest.BodyPublishers.noBody());
    return Deployment.HTTP
        .send(request.build(), HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  @Test
  void behindABalancerClientsComeBackThroughItAndLearnNoAddress() throws Exception {
    SgsServer first = cluster.start("sgs.cluster.host=none");
    SgsServer second = cluster.start();
    try (var balancer = new CuttingProxy(first.port())) {
      var ann = new JavaPlayer("ann", balancer.port(), "resume=true");
      ann.events.expect("loggedIn", "joined lobby");
      awaitServing(first, 2);
      drain(first, 10);
      assertThat(ask(first, "GET", "/ready")).isEqualTo("503 draining");
      new JavaPlayer("bob", balancer.port()).events.expect("loginFailed The server is stopping.");

      // The balancer is slow to notice, and the draining node turns her away more than once.
      ann.events.expect("reconnecting");
      ann.client.send(UTF_8.encode("waited"));
      for (int requests = 0; requests < 2; ) {
        requests += balancer.fromClients.next().startsWith("2004", 4) ? 1 : 0;
      }
      assertThat(ann.events.drain()).isEmpty();
      balancer.leadTo(second.port());
      ann.events.expect("reconnected", "message waited");
      assertThat(sessions(second)).isEqualTo(1);
      ann.client.logout(true);
    }
  }
}
