package io.sgs.perf;

import static io.sgs.perf.Harness.BRIEF;
import static io.sgs.perf.Harness.QUICK_SERVER;
import static io.sgs.perf.Harness.figure;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.OnlinePlayers;
import io.sgs.perf.scenario.Scenario;
import io.sgs.perf.scenario.Scenarios;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each scenario, small, on real server processes. Only correctness counts here, never speed. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class ScenarioTest {
  @TempDir Path folder;

  private static String small(String scenario) {
    return switch (scenario) {
      case "idle" -> "--clients 50 --transport sse";
      case "storm" ->
          "--clients 12 -Dsgs.app.authenticators=password -Dsgs.auth.password.hash.passes=1";
      case "ping" -> "--clients 20 --rate 20 --against netty";
      case "relay" -> "--clients 20 --rate 20 --against netty";
      case "route" -> "--clients 20 --rate 200 --max-growth 50 --transport sse";
      case "rpc" -> "--clients 20 --rate 20 --against threads";
      case "echo" -> "--clients 4 --in-flight 4 --size 5000 --drones 2 --transport tls";
      case "update" -> "--clients 10 --objects 3000 --timers 100";
      case "transfer" -> "--clients 10 --in-flight 4 --accounts 4 --against netty";
      case "bank" -> "--clients 4 --accounts 450 --skew 1.5";
      case "uncached" -> "--clients 4 --accounts 100,500";
      case "cold" -> "--clients 10 --in-flight 64";
      case "fanout" -> "--channels 3 --channel-size 4 --senders 2 --against netty --transport ws";
      case "wander" -> "--clients 20 --rate 20 --against netty";
      case "arena" -> "--clients 8 --from 4 --p99 60s --against netty";
      case "rooms" -> "--clients 8 --resumable --transport ws";
      case "matches" -> "--clients 8 --from 4 --p99 60s --durable";
      case "plaza" -> "--clients 12 --beside transfer";
      case "churn" -> "--clients 10 --rate 20 --max-growth 50 --against netty --transport poll";
      case "resume" -> "--clients 25 --rate 50 --kills 1";
      case "bot" -> "--clients 5 --bot " + EchoBot.class.getName();
      default -> "--clients 4";
    };
  }

  private JsonNode run(String line, Object... more) throws IOException {
    Object[] rest = Stream.concat(Arrays.stream(more), Stream.of("--out", folder)).toArray();
    Harness.load(line.replaceFirst(" ", BRIEF + QUICK_SERVER + " "), rest).exitsWith(Main.PASSED);
    return Harness.summary(folder).required("series");
  }

  @Test
  void largeResumableUpdatesPassAndTheWritersCpuIsAPartOfTheServers() throws IOException {
    JsonNode series =
        run("update --clients 4 --size 30000 --resumable -Dsgs.resume.backlog.budget=4m").get(0);

    assertThat(figure(series, "rate")).isPositive();
    if (OS.LINUX.isCurrentOs()) {
      assertThat(figure(series, "writer CPU per operation"))
          .isStrictlyBetween(0.0, figure(series, "server CPU per operation"));
    }
  }

  @Test
  void concurrentSubmitsPassTheirAudit() throws IOException {
    JsonNode series = run("update --submit --clients 20 --in-flight 4 --accounts 100").get(0);

    assertThat(figure(series, "rate")).isPositive();
    assertThat(series.toString()).contains("all 100 scores and ranks right");
  }

  @Test
  void echoesCanBeTyped() throws IOException {
    assertThat(figure(run("echo --typed --clients 4 --in-flight 4").get(0), "rate")).isPositive();
  }

  /**
   * Each server costs seconds, so this leaves out capacity and snowman, which have tests of their
   * own below, and failover, which NodesTest plays.
   */
  static Stream<String> scenarios() {
    return Scenarios.ALL.stream()
        .map(Scenario::name)
        .filter(name -> !name.matches("capacity|snowman|failover"));
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void everyScenarioPasses(String scenario) throws IOException {
    JsonNode all = run(scenario + " " + small(scenario));

    assertThat(all).hasSize(small(scenario).contains("--against") ? 2 : 1);
    for (JsonNode series : all) {
      switch (scenario) {
        case "idle" -> assertThat(figure(series, "answered")).isEqualTo(50);
        case "arena", "matches" -> assertThat(figure(series, "matches")).isEqualTo(2);
        case "storm" -> assertThat(figure(series, "dropping")).isPositive();
        case "resume" -> assertThat(figure(series, "resumes")).isGreaterThanOrEqualTo(25);
        case "update" -> assertThat(figure(series, "boot")).isPositive();
        case "ping" -> assertThat(figure(series, "live heap")).isPositive();
        case "uncached" ->
            assertThat(figure(series, "bystanders' p99, loaded / calm")).isPositive();
        case "cold" ->
            assertThat(figure(series, "launch to 100,000 updates"))
                .isGreaterThan(figure(series, "launch to listening"));
        default -> assertThat(figure(series, "max")).isPositive();
      }
    }
  }

  @Test
  void capacityFindsTheHeapsLimitAndSaysThatItHadNoSockets() throws IOException {
    JsonNode series =
        run("capacity --transport in-process --heap 32m --from 2000 --duration 50ms --p99 60s")
            .get(0);

    assertThat(series.at("/runs/0/limit").asText()).isEqualTo("heap");
    assertThat(figure(series, "clients")).isGreaterThanOrEqualTo(2000);
    assertThat(series.get("label").asText()).contains("in-process");
    assertThat(folder.resolve("samples.csv")).content().contains("in-process");
    assertThat(folder.resolve("report.html")).content().contains("no sockets");
  }

  @Test
  void snowmanBotsPlayMatchesToTheirEnd() throws IOException {
    double finished = 0;
    // A match at this pace takes about 2 s, unless the machine is busy.
    for (int seconds = 4; finished == 0 && seconds <= 16; seconds *= 2) {
      String line =
          "snowman --transport ws --clients 12 --rate 40 --p99 60s -Dpace=20 -DnumRobotsPerGame=0 --duration "
              + seconds
              + "s";
      finished = figure(run(line).get(0), "matches finished");
    }

    assertThat(finished).isPositive();
  }

  @Test
  void leakFailsRoute() {
    Harness run =
        Harness.load(
            "route --clients 5 --rate 200 -Dsgs.app.listener="
                + LeakyGame.class.getName()
                + BRIEF
                + QUICK_SERVER);

    assertThat(run.exitsWith(Main.FAILED).out()).contains("over the limit of 2.00% (--max-growth)");
  }

  @Test
  void serverThatCannotStartIsQuoted() {
    Harness run = Harness.load("idle --clients 1 -Dsgs.store.synk=false" + QUICK_SERVER);

    assertThat(run.exitsWith(Main.FAILED).out()).contains("The server exited", "sgs.store.sync");
  }

  /** Relays, and keeps something of each message for good. */
  public static final class LeakyGame implements AppListener, ClientSessionListener, Serializable {
    private static final long serialVersionUID = 1;
    private static final Queue<byte[]> KEPT = new ConcurrentLinkedQueue<>();

    @Override
    public void initialize(Properties properties) {}

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return new LeakyGame();
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      KEPT.add(new byte[100_000]);
      AppContext.getManager(OnlinePlayers.class).send("player-" + message.getInt(), message);
    }

    @Override
    public void disconnected(boolean graceful) {}
  }
}
