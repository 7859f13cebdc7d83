package io.sgs.perf;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.perf.game.EchoGame;
import io.sgs.server.SgsServer;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The generator's web clients, against a server in this JVM. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class WebTransportTest {
  @TempDir Path folder;

  private Harness load(String line, String deadPeerTimeout, int maxLinks) {
    var settings = new Properties();
    settings.setProperty("sgs.app.name", "web");
    settings.setProperty("sgs.app.listener", EchoGame.class.getName());
    settings.setProperty("sgs.app.root", folder.resolve("data").toString());
    settings.setProperty("sgs.net.address", "127.0.0.1");
    settings.setProperty("sgs.net.port", "0");
    settings.setProperty("sgs.web.port", "0");
    settings.setProperty("sgs.web.links.max", Integer.toString(maxLinks));
    settings.setProperty("sgs.net.dead.peer.timeout", deadPeerTimeout);
    try (var server = SgsServer.start(settings)) {
      return Harness.load(line + " --warmup 0 --target 127.0.0.1:" + server.webPort());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ws", "sse", "poll"})
  void writesLargerThanARequestArriveWhole(String transport) {
    load(
            "echo --clients 2 --in-flight 6 --size 65000 --duration 200ms --transport " + transport,
            "75s",
            10)
        .exitsWith(Main.PASSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ws", "sse", "poll"})
  void silentClientsOutliveTheDeadPeerTimeout(String transport) {
    load("idle --clients 3 --duration 4500ms --transport " + transport, "4s", 10)
        .exitsWith(Main.PASSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sse", "poll"})
  void refusalIsQuoted(String transport) {
    Harness run = load("idle --clients 20 --transport " + transport, "75s", 1);

    assertThat(run.exitsWith(Main.FAILED).out()).contains("could not log in", "503");
  }
}
