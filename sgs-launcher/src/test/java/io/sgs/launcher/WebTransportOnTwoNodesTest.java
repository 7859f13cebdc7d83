package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.web.JavaPlayer;
import io.sgs.engine.web.LobbyServer;
import io.sgs.engine.web.Programs;
import io.sgs.engine.webtransport.SelfSigned;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.server.SgsServer;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class WebTransportOnTwoNodesTest {
  @TempDir Path folder;

  private SgsServer start(String url, String name, Path certificate) {
    return LobbyServer.start(
        folder.resolve(name),
        "sgs.cluster.url=" + url,
        "sgs.webtransport.port=0",
        "sgs.tls.certificate=" + certificate);
  }

  @Test
  @SuppressWarnings("try") // The first node is needed only to be there.
  void aSessionMovesToTheOtherNodeWhenItsOwnStops() throws Exception {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    Path certificate = folder.resolve("certificate.pem");
    SelfSigned.write(SelfSigned.make(Instant.now(), InetAddress.getLoopbackAddress()), certificate);

    try (ScratchDatabase database = ScratchDatabase.start("fsync=off");
        SgsServer stays = start(database.url(), "stays", certificate)) {
      JavaPlayer ann;
      try (SgsServer stops = start(database.url(), "stops", certificate)) {
        ann =
            new JavaPlayer(
                "ann",
                stops.webPort(),
                "transport=webtransport",
                "resume=true",
                "trust=" + certificate.toString().replace('\\', '/'));
        ann.events.expect("loggedIn", "joined lobby");
      }
      ann.client.send(UTF_8.encode("moved"));
      ann.events.expect("reconnecting", "reconnected", "message moved");
      ann.client.logout(false);
      ann.events.expect("disconnected true null");
    }
  }
}
