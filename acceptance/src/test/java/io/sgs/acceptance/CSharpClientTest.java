package io.sgs.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedReference;
import io.sgs.server.SgsServer;
import io.sgs.testsupport.CSharp;
import io.sgs.testsupport.Nginx;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the tests of clients/csharp on .NET and on Mono, and gives them a real server. */
@Tag("slow")
class CSharpClientTest {
  /** It gets a permit when the game hears "last". */
  private static final Semaphore LAST_MESSAGE = new Semaphore(0);

  @TempDir Path folder;

  /** Echoes, and puts each player but "banned" in a channel that has their name. */
  public static final class Echo implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties settings) {}

    @Override
    public @Nullable ClientSessionListener loggedIn(ClientSession session) {
      if (session.getName().equals("banned")) {
        return null;
      }
      AppContext.getChannelManager()
          .createChannel(session.getName(), null, Delivery.RELIABLE)
          .join(session);
      return new Player(AppContext.getDataManager().createReference(session));
    }
  }

  private record Player(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      if (message.equals(UTF_8.encode("last"))) {
        LAST_MESSAGE.release();
      }
      session.get().send(message);
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  /** The web port either speaks TLS or does not, so nginx gives it a second address that does. */
  private static final String TLS_PROXY =
      """
      server {
        listen 127.0.0.1:%d ssl;
        ssl_certificate %s/cert.pem;
        ssl_certificate_key %2$s/key.pem;
        location /play/ {
          proxy_pass http://127.0.0.1:%d/;
          proxy_http_version 1.1;
          proxy_set_header Host $http_host;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection upgrade;
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"dotnet", "mono"})
  void theTestsThatNeedNoServerPass(String runtime) throws Exception {
    System.out.print(CSharp.run(CSharp.tests(runtime)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dotnet", "mono"})
  void theSocketsWorkWithARealServer(String runtime) throws Exception {
    ProcessBuilder checks = CSharp.tests(runtime, "ServerChecks");
    Shell.require("openssl");
    Shell.run(
        folder,
        "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=localhost -keyout key.pem -out cert.pem");
    LAST_MESSAGE.drainPermits();
    try (var server = new Server(folder, true);
        var proxy =
            Nginx.start(
                folder.resolve("nginx"),
                port -> TLS_PROXY.formatted(port, folder, server.webPort));
        var closed = new Socket()) {
      // This socket holds a port, and does not listen.
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String pem = Files.readString(folder.resolve("cert.pem"));
      checks
          .environment()
          .putAll(
              Map.of(
                  "TCP", "tcp://127.0.0.1:" + server.port,
                  "TLS", "tls://localhost:" + server.tlsPort,
                  "WS", "http://127.0.0.1:" + server.webPort,
                  "WSS", "wss://localhost:" + proxy.port() + "/play",
                  "CLOSED", "tcp://127.0.0.1:" + closed.getLocalPort(),
                  "CERTIFICATE", pem.replaceAll("-----[A-Z ]+-----|\\s", "")));
      obey(checks.start(), server);
    }
  }

  @Test
  void theScriptOfAWebBuildWorksWithARealServer() throws Exception {
    Shell.require("node");
    try (var server = new Server(folder, false)) {
      Shell.run(
          Path.of("."),
          "node --experimental-websocket src/test/js/unity-socket.js " + server.webPort);
    }
  }

  /** Does what the checks order on their output, and answers each order with a line. */
  private static void obey(Process checks, Server server) throws IOException, InterruptedException {
    var output = new StringBuilder();
    try {
      for (String line; (line = checks.inputReader(UTF_8).readLine()) != null; ) {
        output.append(line).append('\n');
        if (line.equals("restart")) {
          server.close();
          server.start();
        } else if (line.equals("await last")) {
          assertThat(LAST_MESSAGE.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
        } else {
          continue;
        }
        checks.getOutputStream().write('\n');
        checks.getOutputStream().flush();
      }
      assertThat(checks.waitFor()).as("%s", output).isZero();
    } finally {
      checks.destroyForcibly();
    }
  }

  /** A server that has the same ports after a restart. */
  private static final class Server implements AutoCloseable {
    private final Properties settings = new Properties();
    private SgsServer running;
    int port;
    int tlsPort;
    int webPort;

    Server(Path folder, boolean tls) {
      settings.setProperty("sgs.app.name", "echo");
      settings.setProperty("sgs.app.listener", Echo.class.getName());
      settings.setProperty("sgs.app.root", folder.resolve("data").toString());
      settings.setProperty("sgs.task.timeout", "30 s");
      settings.setProperty("sgs.net.address", "127.0.0.1");
      if (tls) {
        settings.setProperty("sgs.acceptor.secure.tls", "true");
        settings.setProperty("sgs.tls.certificate", folder.resolve("cert.pem").toString());
        settings.setProperty("sgs.tls.key", folder.resolve("key.pem").toString());
      }
      start();
    }

    void start() {
      settings.setProperty("sgs.net.port", Integer.toString(port));
      settings.setProperty("sgs.web.port", Integer.toString(webPort));
      settings.setProperty("sgs.acceptor.secure.port", Integer.toString(tlsPort));
      running = SgsServer.start(settings);
      port = running.port();
      webPort = running.webPort();
      tlsPort = running.port("secure");
    }

    @Override
    public void close() {
      running.close();
    }
  }
}
