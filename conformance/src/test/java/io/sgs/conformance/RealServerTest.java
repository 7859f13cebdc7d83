package io.sgs.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.sgs.server.SgsServer;
import io.sgs.wire.NodeAddresses;
import io.sgs.wire.Opcodes;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the transcripts to the server, so that clients cannot agree on something that it is not.
 */
class RealServerTest {
  private static final Map<String, Class<?>> GAMES =
      Map.of(
          "echo", Games.Echo.class,
          "records", Games.Records.class,
          "versions", Games.Versions.class,
          "accounts", Games.Club.class);

  @TempDir Path folder;
  private final Map<String, SgsServer> servers = new HashMap<>();

  @TestFactory
  Stream<DynamicTest> theServerPlaysItsSide() throws IOException {
    return Transcript.all().stream()
        .filter(transcript -> !transcript.game().isEmpty())
        .map(transcript -> dynamicTest(transcript.name(), () -> replay(transcript)));
  }

  private void replay(Transcript transcript) throws IOException {
    int port = servers.computeIfAbsent(transcript.game(), this::start).port();
    try (var role = new ClientRole(transcript, port)) {
      transcript.play(role::step);
    }
  }

  private SgsServer start(String game) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name",
            game,
            "sgs.app.listener",
            GAMES.get(game).getName(),
            "sgs.app.root",
            folder.resolve(game).toString(),
            "sgs.net.address",
            FakeNodes.HOST,
            "sgs.net.port",
            "0",
            "sgs.login.replace",
            "true",
            "sgs.task.timeout",
            "60 s"));
    if (game.equals("accounts")) {
      settings.setProperty("sgs.app.authenticators", "accounts");
    }
    return SgsServer.start(settings);
  }

  @AfterEach
  void stop() {
    servers.values().forEach(SgsServer::close);
  }

  /** Only a cluster sends these frames, so they are held to the server's codec. */
  @Test
  void theServerWritesAddressesAsTheTranscriptsDo() throws IOException {
    var first = InetSocketAddress.createUnresolved(FakeNodes.HOST, 'A');
    var second = InetSocketAddress.createUnresolved(FakeNodes.HOST + "/two/", 'B');
    ByteBuf written = Unpooled.buffer();
    NodeAddresses.writeFrame(written, Opcodes.LOGIN_REDIRECT, List.of(second));
    NodeAddresses.writeFrame(written, Opcodes.NODES, List.of(first, second));
    NodeAddresses.writeFrame(written, Opcodes.MOVE, List.of());

    var patterns = new Patterns(Transcript.all().get(0), node -> node.charAt(0));
    assertThat(Notation.text(ByteBufUtil.getBytes(written)))
        .isEqualTo(
            patterns.make(
                TextNode.valueOf("[13 @B/two/] [26 @A @B/two/] [27]"), MissingNode.getInstance()));
  }
}
