package io.sgs.engine.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.sgs.engine.web.CuttingProxy;
import io.sgs.engine.web.JavaPlayer;
import io.sgs.engine.web.LobbyServer;
import io.sgs.engine.web.Programs;
import io.sgs.engine.web.SlowReaderTest;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
  @TempDir static Path made;
  @TempDir Path folder;

  @BeforeAll
  static void makeCertificates() throws Exception {
    String request = "req -x509 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 ";
    openssl(request + "-newkey rsa:2048 -keyout rsa.key -out rsa.crt");
    openssl("ecparam -name prime256v1 -genkey -out sec1.key");
    openssl(request + "-key sec1.key -out ec.crt");
    openssl(request + "-newkey ed25519 -keyout ed.key -out ed.crt");
    openssl("pkey -in sec1.key -out ec.key");
    openssl("pkey -in rsa.key -traditional -out pkcs1.key");
    openssl("pkey -in ec.key -aes128 -passout pass:secret -out locked.key");
    openssl("pkey -in rsa.key -traditional -aes128 -passout pass:secret -out locked1.key");
    openssl("ecparam -name prime256v1 -genkey -out other.key");
    String both = text("pkcs1.key") + text("rsa.crt");
    Files.writeString(
        made.resolve("windows.pem"), both.replace("\n", " \r\n"), StandardCharsets.UTF_16);
    Files.writeString(made.resolve("cut.crt"), text("ec.crt") + text("rsa.crt").substring(0, 200));
    Files.writeString(made.resolve("barely.crt"), text("ec.crt") + "-----BEG");
  }

  private static void openssl(String arguments) throws Exception {
    var command = new ArrayList<>(List.of(arguments.split(" ", -1)));
    command.add(0, Programs.find("openssl"));
    Programs.run(new ProcessBuilder(command).directory(made.toFile()));
  }

  private static String text(String name) throws IOException {
    return Files.readString(made.resolve(name));
  }

  private SgsServer start(Path certificate, Path key, String more) {
    return LobbyServer.start(
        folder,
        "sgs.tls.certificate=" + certificate,
        "sgs.tls.key=" + key,
        "sgs.net.tls=true",
        "sgs.web.tls=true",
        more);
  }

  private static JavaPlayer player(int port, String transport, String trusted) throws IOException {
    return new JavaPlayer(
        transport, port, "transport=" + transport, "trust=" + made.resolve(trusted));
  }

  @ParameterizedTest
  @CsvSource({"rsa.crt, rsa.key, auto", "rsa.crt, pkcs1.key, nio", "ec.crt, sec1.key, auto"})
  void bothPortsServeTheJavaClient(String certificate, String key, String sockets)
      throws Exception {
    try (var server =
        start(made.resolve(certificate), made.resolve(key), "sgs.net.transport=" + sockets)) {
      player(server.port(), "tls", certificate).playThrough();
      player(server.webPort(), "wss", certificate).playThrough();
    }
  }

  @ParameterizedTest
  @CsvSource({"ec.crt, ec.key", "ed.crt, ed.key", "windows.pem, windows.pem"})
  void otherFormsAreRead(String certificate, String key) throws Exception {
    try (var certificates = new Certificates(made.resolve(certificate), made.resolve(key))) {
      assertThat(certificates.current().isServer()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ec.crt, other.key, other.key does not belong", "ec.crt, rsa.key, does not belong",
        "ec.crt, pkcs1.key, does not belong", "rsa.crt, sec1.key, does not belong",
    "ec.crt, locked.key, is encrypted", "rsa.crt, locked1.key, is encrypted",
        "ec.key, ec.key, holds no certificate", "ec.crt, ec.crt, holds no private key",
    "cut.crt, ec.key, cut.crt is cut short", "barely.crt, ec.key, is cut short",
        "ec.crt, none.key, none.key does not exist", "., ec.key, cannot be read"
  })
  void badFilesAreExplained(String certificate, String key, String cause) {
    assertThatThrownBy(() -> new Certificates(made.resolve(certificate), made.resolve(key)))
        .isInstanceOf(BadPemException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void oldCertificateServesUntilTheRenewalIsWhole() throws Exception {
    Path chain = Files.writeString(folder.resolve("chain"), text("rsa.crt"));
    Path key = Files.writeString(folder.resolve("key"), text("rsa.key"));
    try (var certificates = new Certificates(chain, key)) {
      SslContext old = certificates.current();
      List<Callable<?>> unfinished =
          List.of(
              () -> Files.deleteIfExists(chain),
              () -> Files.writeString(chain, ""),
              () -> Files.writeString(chain, text("ec.crt")),
              () -> Files.writeString(key, text("ec.key").substring(0, 100)));
      for (Callable<?> step : unfinished) {
        step.call();
        certificates.check();
        certificates.check();
        assertThat(certificates.current()).isSameAs(old);
      }
      Files.writeString(key, text("ec.key"));
      certificates.check();
      assertThat(certificates.current()).as("while the files may still be changing").isSameAs(old);
      certificates.check();
      assertThat(certificates.current()).isNotSameAs(old);
    }
  }

  @Test
  void runningServerTakesARenewalAndKeepsItsPlayers() throws Exception {
    Path both = Files.writeString(folder.resolve("both"), text("rsa.crt") + text("rsa.key"));
    try (var server = start(both, both, "sgs.tls.key=")) {
      JavaPlayer early = player(server.webPort(), "wss", "rsa.crt");
      early.events.expect("loggedIn", "joined lobby");
      assertThat(player(server.port(), "tls", "ec.crt").events.next())
          .startsWith("disconnected false Cannot connect");
      assertThat(
              new JavaPlayer(
                      "x",
                      server.port(),
                      "transport=tls",
                      "host=localhost",
                      "trust=" + made.resolve("rsa.crt"))
                  .events.next())
          .contains("Cannot connect", "localhost found");
      Files.writeString(both, text("ec.crt") + text("ec.key"));
      String outcome;
      do {
        outcome = player(server.port(), "tls", "ec.crt").events.next();
      } while (outcome.contains("Cannot connect"));
      assertThat(outcome).isEqualTo("loggedIn");
      early.client.send(UTF_8.encode("still here"));
      early.events.expect("message still here");
    }
  }

  @Test
  void slowReaderPushesBackThroughTls() throws Exception {
    var trusting =
        (JdkSslContext)
            SslContextBuilder.forClient().trustManager(made.resolve("ec.crt").toFile()).build();
    try (var certificates = new Certificates(made.resolve("ec.crt"), made.resolve("ec.key"))) {
      SlowReaderTest.check(
          web -> new TlsProtocol(certificates, web),
          trusting.context().getSocketFactory(),
          SlowReaderTest.OPEN_STREAM);
    }
  }

  @Test
  void curlFollowsAStreamBehindAProxyHeaderAndTls() throws Exception {
    try (var server = start(made.resolve("ec.crt"), made.resolve("ec.key"), "sgs.web.proxy=true")) {
      String url = "https://127.0.0.1:" + server.webPort() + "/sgs/sse?protocol=line";
      var curl =
          new ProcessBuilder(
              Programs.find("curl"),
              "-sSN",
              "--noproxy",
              "*",
              "--haproxy-protocol",
              "--cacert",
              "ec.crt",
              "-d",
              "login ann\nsend hi\nlogout",
              url);
      assertThat(Programs.run(curl.directory(made.toFile())))
          .endsWith("data: message hi\n\ndata: goodbye\n\n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "wss"})
  void aSessionResumesOverTlsAfterACutAndARestart(String transport) throws Exception {
    ToIntFunction<SgsServer> port = transport.equals("tls") ? SgsServer::port : SgsServer::webPort;
    Supplier<SgsServer> boot =
        () -> start(made.resolve("ec.crt"), made.resolve("ec.key"), "sgs.resume.grace=10 m");
    try (var proxy = new CuttingProxy(0)) {
      JavaPlayer player;
      try (SgsServer server = boot.get()) {
        proxy.leadTo(port.applyAsInt(server));
        player =
            new JavaPlayer(
                "ann",
                proxy.port(),
                "transport=" + transport,
                "trust=" + made.resolve("ec.crt"),
                "resume=true");
        player.events.expect("loggedIn", "joined lobby");
        proxy.cutAll();
        player.client.send(StandardCharsets.UTF_8.encode("across the cut"));
        player.events.expect("reconnecting", "reconnected", "message across the cut");
        proxy.leadTo(0);
      }
      player.events.expect("reconnecting");
      player.client.send(StandardCharsets.UTF_8.encode("across the restart"));
      try (SgsServer server = boot.get()) {
        proxy.leadTo(port.applyAsInt(server));
        player.events.expect("reconnected", "message across the restart");
        player.client.logout(false);
        player.events.expect("disconnected true null");
      }
    }
  }
}
