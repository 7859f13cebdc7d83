package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sgs.server.SgsServer;
import io.sgs.testsupport.Nginx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Player N connects from 127.0.1.N, and nginx from 127.0.0.1. */
@Tag("slow")
@EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems have one loopback address.")
class BehindNginxTest {
  private static final String LISTED = "sgs.web.forwarded.proxies=127.0.0.1";
  private static final String CLAIM = "X-Forwarded-For: 192.0.2.9";
  private static final String STREAM = "POST /play/sgs/sse?protocol=line";
  private static final String OUTCOME = "(127|192)(\\.\\d+){3}|too many connections";

  @TempDir Path folder;
  private final List<AutoCloseable> opened = new ArrayList<>();
  private SgsServer server;
  private int port;

  private void start(String... settings) throws Exception {
    server = LobbyServer.start(folder, settings);
    opened.add(server);
    Nginx nginx =
        DocumentedProxy.start(
            folder.resolve("nginx"),
            server.webPort(),
            config ->
                config
                    .replace(" ssl;", ";")
                    // As in a chain of proxies, so that a player's own claim reaches the server.
                    .replace("$remote_addr", "$proxy_add_x_forwarded_for")
                    .replace(
                        "proxy_pass", "proxy_set_header Forwarded for=$remote_addr; proxy_pass"));
    opened.add(nginx);
    port = nginx.port();
  }

  @AfterEach
  void stop() throws Exception {
    for (int i = opened.size() - 1; i >= 0; i--) {
      opened.get(i).close();
    }
  }

  @Test
  void fortyPlayersTyposDoNotLockOutANewcomer() throws Exception {
    startWithPasswords(LISTED);
    assertThat(newcomerAfterFortyTypos()).isEqualTo("welcome");
  }

  @Test
  void playersShareTheAddressOfAProxyThatIsNotListed() throws Exception {
    startWithPasswords("sgs.web.forwarded.proxies=127.0.0.2");
    assertThat(newcomerAfterFortyTypos()).startsWith("refused Too many");
  }

  private void startWithPasswords(String proxies) throws Exception {
    start(
        proxies,
        "sgs.app.authenticators=password",
        "sgs.auth.password.register=true",
        "sgs.auth.password.hash.passes=1",
        // At this rate a slow machine cannot refill the allowance during the test.
        "sgs.auth.password.failures.per.address=2");
  }

  private String newcomerAfterFortyTypos() throws IOException {
    for (int player = 1; player <= 40; player++) {
      assertThat(logIn(player, "right-password")).isEqualTo("welcome");
    }
    for (int player = 1; player <= 40; player++) {
      assertThat(logIn(player, "rihgt-password")).startsWith("refused");
    }
    return logIn(41, "right-password");
  }

  @Test
  void gameSeesEachPlayersOwnAddressOnEveryTransport() throws Exception {
    start(LISTED);
    assertThat(overWebSocket(1, CLAIM)).isEqualTo("127.0.1.1");
    assertThat(overStream(2, CLAIM)).isEqualTo("127.0.1.2");
    // These requests follow each other over the connection that nginx keeps alive.
    assertThat(overPolling(3, CLAIM)).isEqualTo("127.0.1.3");
    assertThat(overPolling(4)).isEqualTo("127.0.1.4");
  }

  @Test
  void forwardedIsReadWhenTheSettingChoosesIt() throws Exception {
    // The player is listed too, so a server that read X-Forwarded-For would reach the claim.
    start(LISTED + ",127.0.1.1", "sgs.web.forwarded.header=forwarded");
    assertThat(overWebSocket(1, CLAIM)).isEqualTo("127.0.1.1");
  }

  @Test
  void headerFromAPeerThatIsNotListedIsIgnored() throws Exception {
    start(LISTED);
    String request = WebPeers.request("POST /sgs/sse?protocol=line", "login at:1", CLAIM);
    assertThat(await(send(1, server.webPort(), request), OUTCOME)).isEqualTo("127.0.1.1");
  }

  @Test
  void connectionLimitCountsPlayersAndNotTheProxy() throws Exception {
    start(LISTED, "sgs.net.connections.per.address=1");
    assertThat(List.of(overWebSocket(1), overStream(2), overPolling(3)))
        .containsExactly("127.0.1.1", "127.0.1.2", "127.0.1.3");
    assertThat(List.of(overPolling(1), overWebSocket(2), overStream(3)))
        .containsOnly("too many connections");
  }

  private String logIn(int player, String password) throws IOException {
    String line = "login p" + player + " " + password;
    return await(ask(player, STREAM, line), "welcome|refused.*");
  }

  private String overStream(int player, String... headers) throws IOException {
    return await(ask(player, STREAM, "login at:" + player, headers), OUTCOME);
  }

  private String overWebSocket(int player, String... headers) throws IOException {
    String[] upgrade = {
      "Upgrade: websocket",
      "Connection: Upgrade",
      "Sec-WebSocket-Version: 13",
      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
    };
    Socket socket =
        ask(player, "GET /play/sgs/ws", "", ObjectArrays.concat(upgrade, headers, String.class));
    assertThat(await(socket, "(?s).*\r\n\r\n")).startsWith("HTTP/1.1 101");
    String frames = loginFrame(player);
    String message = "\202" + (char) (0x80 | frames.length()) + "\0\0\0\0" + frames;
    socket.getOutputStream().write(message.getBytes(ISO_8859_1));
    return await(socket, OUTCOME);
  }

  private String overPolling(int player, String... headers) throws IOException {
    String link =
        await(ask(player, "POST /play/sgs/poll", loginFrame(player), headers), "[0-9a-f]{32}");
    String received = "";
    Matcher outcome = Pattern.compile(OUTCOME).matcher(received);
    while (!outcome.reset(received).find()) {
      String poll = "GET /play/sgs/poll?link=" + link + "&at=" + received.length();
      byte[] bytes = ask(player, poll, "", "Connection: close").getInputStream().readAllBytes();
      String response = new String(bytes, ISO_8859_1);
      assertThat(response).startsWith("HTTP/1.1 200");
      received += WebPeers.body(response);
    }
    return outcome.group();
  }

  private static String loginFrame(int player) {
    return "\0\13\20\5\0\4at:" + player + "\0\0\1";
  }

  private Socket ask(int player, String target, String body, String... headers) throws IOException {
    return send(player, port, WebPeers.request(target, body, headers));
  }

  private Socket send(int player, int toPort, String request) throws IOException {
    var socket = new Socket("127.0.0.1", toPort, InetAddress.getByName("127.0.1." + player), 0);
    opened.add(socket);
    socket.setSoTimeout(20_000);
    socket.getOutputStream().write(request.getBytes(ISO_8859_1));
    return socket;
  }

  /** Reads until the pattern is found, and returns the match. */
  private static String await(Socket socket, String pattern) throws IOException {
    var received = new StringBuilder();
    Matcher match = Pattern.compile(pattern).matcher(received);
    byte[] buffer = new byte[4096];
    while (!match.reset().find()) {
      int count = socket.getInputStream().read(buffer);
      assertThat(count).as("more after: %s", received).isPositive();
      received.append(new String(buffer, 0, count, ISO_8859_1));
    }
    return match.group();
  }
}
