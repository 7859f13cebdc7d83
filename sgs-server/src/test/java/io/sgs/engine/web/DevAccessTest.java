package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.boot.Standby;
import io.sgs.engine.config.Config;
import io.sgs.engine.net.AddressLimit;
import io.sgs.engine.net.EmbeddedPeer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DevAccessTest {
  private static final String OWN = "Host: localhost:8080";
  private static final DevRoutes ROUTES =
      new DevRoutes() {
        @Override
        public FullHttpResponse serve(
            HttpMethod method, String name, Function<String, String> parameters) {
          return Responses.text(HttpResponseStatus.OK, "route " + name);
        }

        @Override
        public boolean hasGame() {
          return false;
        }
      };

  @TempDir Path pages;

  private static String request(String path, String headers) {
    return "GET %s HTTP/1.1\r\n%s\r\nConnection: close\r\n\r\n"
        .formatted(path, headers.replace("|", "\r\n"));
  }

  /** The connection has no socket, so it can claim any address. */
  private static String answer(DevRoutes routes, String from, String path, String headers) {
    var options =
        new WebOptions(null, List.of(), List.of("*"), TrustedProxies.NONE, null, 1024, 65_536, 1);
    try (var web = new WebProtocol(options, null, new AddressLimit(0), routes);
        var peer = new EmbeddedPeer(web, new InetSocketAddress(InetAddresses.forString(from), 1))) {
      WebPeers.send(peer, request(path, headers));
      return WebPeers.read(peer);
    }
  }

  @Test
  void onlyThisMachineIsAnsweredAndOnlyInDevelopment() {
    String own = OWN + "|Origin: http://localhost:8080|Sec-Fetch-Site: same-origin";
    assertThat(answer(ROUTES, "127.0.0.1", "/sgs/dev/status", own)).contains("route status");
    assertThat(answer(ROUTES, "::1", "/sgs/dev/status", "Host: [::1]:80")).contains("route status");
    assertThat(answer(ROUTES, "192.0.2.1", "/sgs/dev/status", own)).startsWith("HTTP/1.1 403");
    assertThat(answer(ROUTES, "192.0.2.1", "/sgs/%64ev/status", own)).startsWith("HTTP/1.1 403");
    for (String path : List.of("/sgs/dev", "/sgs/dev/", "/sgs/dev/status", "/sgs/dev/live.js")) {
      assertThat(answer(null, "127.0.0.1", path, own)).startsWith("HTTP/1.1 404");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: other.example:8080",
        OWN + "|Origin: http://other.example",
        OWN + "|Origin: null",
        OWN + "|Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: document",
        OWN + "|Sec-Fetch-Site: same-site",
        OWN + "|X-Forwarded-For: 192.0.2.1",
        OWN + "|Forwarded: for=192.0.2.1"
      })
  void otherSitesAndProxiesAreRefused(String headers) {
    assertThat(answer(ROUTES, "127.0.0.1", "/sgs/dev/status", headers)).startsWith("HTTP/1.1 403");
  }

  @Test
  void anotherSiteMayLinkToThePlaygroundButNotFrameIt() {
    String headers = OWN + "|Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: ";
    assertThat(answer(ROUTES, "127.0.0.1", "/sgs/dev/", headers + "document")).contains("route");
    assertThat(answer(ROUTES, "127.0.0.1", "/sgs/dev/", headers + "iframe")).contains(" 403 ");
  }

  @Test
  void localPagesGetTheScriptAndNothingIsCached() throws IOException {
    Files.writeString(pages.resolve("index.html"), "<p>");
    Files.writeString(pages.resolve("a.js"), "a");
    try (var server = standby("sgs.web.headers", "Cache-Control: max-age=600")) {
      assertThat(ask(server, request("/", OWN)))
          .contains("no-store")
          .endsWith("<p><script type=\"module\" src=\"/sgs/dev/live.js\"></script>\n");
      assertThat(ask(server, request("/", "Host: other.example"))).endsWith("<p>");
      assertThat(ask(server, request("/a.js", OWN)))
          .contains("no-store")
          .doesNotContain("max-age")
          .endsWith("\r\na");
    }
  }

  @Test
  void aDeclaredProxyOnThisMachineIsRefused() throws IOException {
    String status = request("/sgs/dev/status", OWN);
    try (var server = standby("sgs.web.forwarded.proxies", "127.0.0.1")) {
      assertThat(ask(server, status)).startsWith("HTTP/1.1 403");
    }
    try (var server = standby("sgs.web.proxy", "true")) {
      assertThat(ask(server, "PROXY TCP4 192.0.2.1 127.0.0.1 1 2\r\n" + status))
          .startsWith("HTTP/1.1 403");
    }
  }

  private Standby standby(String key, String value) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name", "Test",
            "sgs.app.listener", "none",
            "sgs.net.address", "127.0.0.1",
            "sgs.web.port", "0",
            "sgs.web.static", pages.toString()));
    settings.setProperty(key, value);
    return new Standby(Config.of(settings), ROUTES);
  }

  private static String ask(Standby server, String request) throws IOException {
    InetSocketAddress address = server.port().address();
    try (var socket = new Socket(address.getAddress(), address.getPort())) {
      socket.setSoTimeout(60_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
