package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.BugDetectors;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** The admin port of a real server. Every request is answered, and none by a failure. */
class AdminFuzzer {
  /** Ends a head that is unfinished, so that no input waits for the port's deadline. */
  private static final String END = "\r\n\r\nend\r\n\r\n";

  /** A drain would stop the server, and reads its one number as these do. */
  private static final List<String> QUERIES =
      List.of(
          "GET /api/players?from=",
          "GET /api/channels?from=",
          "GET /api/object?name=",
          "GET /api/object?id=",
          "POST /api/disconnect?player=",
          "POST /api/disconnect?session=",
          "GET /api/players?find=",
          "GET /api/bindings?from=",
          "GET /api/bindings?find=");

  private static Bazaar bazaar;
  private static String token;

  @BeforeAll
  static void start(@TempDir Path root) throws IOException {
    bazaar = new Bazaar(root);
    token = bazaar.token();
  }

  @AfterAll
  static void stop() throws IOException {
    bazaar.close();
  }

  static Stream<byte[]> requests() {
    return Stream.of(
            "GET /ready HTTP/1.1\r\nHost: [::1]:80\r\nOrigin: http://[::1]:80",
            "HEAD /index.html HTTP/1.0\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document",
            "GET /api/channels?from=a%20b HTTP/1.1\r\nHost: localhost",
            "GET /api/object?id=1 HTTP/1.1\r\nAuthorization: Basic YTpi",
            "POST /api/drain?seconds=0 HTTP/1.1\r\nAuthorization: Bearer x\r\nContent-Length: 2")
        .map(request -> request.getBytes(ISO_8859_1));
  }

  /** Without the token, whatever a request says, it changes nothing and sees no object. */
  @MethodSource
  @FuzzTest
  void requests(byte[] bytes) throws IOException {
    String answer = ask(new String(bytes, ISO_8859_1));
    assertThat(answer).doesNotContain("\"gold\"");
    assertThat(ask("GET /ready HTTP/1.1")).startsWith("HTTP/1.1 200");
  }

  static Stream<byte[]> queries() {
    return Stream.concat(
            IntStream.range(0, QUERIES.size()).mapToObj(route -> (char) route + "1&a=%41"),
            Stream.of("\2main"))
        .map(query -> query.getBytes(ISO_8859_1));
  }

  /** With the token: the first byte picks a route, and the rest is its query. */
  @MethodSource
  @FuzzTest
  void queries(byte[] bytes) throws IOException {
    if (bytes.length > 0) {
      ask(
          QUERIES.get(Math.floorMod(bytes[0], QUERIES.size()))
              + new String(bytes, 1, bytes.length - 1, ISO_8859_1)
              + " HTTP/1.1\r\nAuthorization: Bearer "
              + token);
    }
  }

  @SuppressWarnings("try") // The permission acts by being open.
  private static String ask(String head) throws IOException {
    int adminPort = bazaar.server.adminPort();
    try (var ownPortOnly = BugDetectors.allowNetworkConnections((host, port) -> port == adminPort);
        var socket = new Socket(InetAddress.getLoopbackAddress(), adminPort)) {
      socket.setSoLinger(true, 0);
      socket.setSoTimeout(60_000);
      socket.getOutputStream().write((head + END).getBytes(ISO_8859_1));
      var answer = new ByteArrayOutputStream();
      try {
        socket.getInputStream().transferTo(answer);
      } catch (SocketException reset) {
        // The port closed over what followed the head.
      }
      assertThat(answer.toString(ISO_8859_1)).containsPattern("^HTTP/1.1 [24]\\d\\d ");
      return answer.toString(ISO_8859_1);
    }
  }
}
