package io.sgs.engine.webtransport;

import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.net.Certificates.Identity;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server on real sockets, with a certificate of its own. */
@Timeout(60)
abstract class ServerFixture {
  @TempDir Path folder;

  final Properties settings = new Properties();
  final List<RawClient> clients = new ArrayList<>();
  String certificate = "";
  private @Nullable Node node;

  @BeforeEach
  void configure() throws IOException {
    certificate = renewCertificate();
    settings.setProperty("sgs.net.threads", "2");
    settings.putAll(
        Map.of(
            "sgs.app.name", "echo",
            "sgs.app.listener", EchoGame.class.getName(),
            "sgs.app.root", folder.resolve("data").toString(),
            "sgs.store.sync", "false",
            "sgs.task.timeout", "1 min",
            "sgs.net.address", "127.0.0.1",
            "sgs.net.port", "0",
            "sgs.web.port", "0",
            "sgs.webtransport.port", "0",
            "sgs.tls.certificate", folder.resolve("server.pem").toString()));
  }

  String renewCertificate() throws IOException {
    Identity identity = SelfSigned.make(Instant.now(), InetAddress.getLoopbackAddress());
    return SelfSigned.write(identity, folder.resolve("server.pem"));
  }

  /** Starts the server, unless it is running. */
  Node server() {
    if (node == null) {
      node = Node.start(Config.of(settings));
    }
    return node;
  }

  RawClient connect() throws IOException {
    RawClient client = RawClient.connect("localhost", server().webTransportPort(), certificate);
    clients.add(client);
    return client;
  }

  void stopServer() {
    if (node != null) {
      node.close();
      node = null;
    }
  }

  @AfterEach
  void stop() {
    clients.forEach(RawClient::close);
    stopServer();
  }
}
