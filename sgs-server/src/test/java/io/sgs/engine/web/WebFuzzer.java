package io.sgs.engine.web;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.google.common.primitives.Bytes;
import io.sgs.engine.net.AddressLimit;
import io.sgs.engine.net.FakeSession;
import io.sgs.engine.net.FuzzedConnection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** The web port: requests and their bodies, and what follows an upgrade to WebSocket. */
class WebFuzzer {
  private static final String TOKEN = "0123456789abcdef";
  private static final String UPGRADE =
      WebPeers.request(
          "GET /sgs/ws",
          "",
          "Upgrade: websocket",
          "Connection: Upgrade",
          "Sec-WebSocket-Version: 13",
          "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==");

  private static final class Echo implements GameAccess {
    @Override
    public CompletableFuture<BackEndReply> serve(Request request) {
      return CompletableFuture.completedFuture(BackEndReply.ok(BackEndReply.BYTES, request.body()));
    }
  }

  static Stream<byte[]> http() {
    return Stream.of(
            WebPeers.request("POST /sgs/sse?protocol=line", "login ann\nsend hi\n"),
            WebPeers.request("POST /sgs/sse", WebPeers.LOGIN + WebPeers.message("hi")),
            WebPeers.request("POST /sgs/poll", "half a frame", "Origin: https://friend.example"),
            WebPeers.request("POST /sgs/send?at=0&link=" + TOKEN + TOKEN, "hi"),
            WebPeers.request("POST /sgs/call/a%20b", "hi", "Authorization: Bearer " + TOKEN),
            WebPeers.request("HEAD /sgs/client.js", "", "If-None-Match: *"),
            "POST /sgs/sse HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n",
            UPGRADE)
        .map(FakeSession::bytes);
  }

  static Stream<byte[]> webSocket() {
    String login = "\202\214\0\0\0\0" + WebPeers.LOGIN;
    return Stream.of(
            login + "\2\202\0\0\0\0\0\3" + "\211\200\0\0\0\0" + "\200\203\0\0\0\0\60hi",
            login + "\210\202\0\0\0\0\3\350",
            "\201\202\0\0\0\0hi")
        .map(FakeSession::bytes);
  }

  private static void check(byte[] bytes, int readBytes) {
    var options =
        new WebOptions(
            null,
            List.of(),
            List.of("https://friend.example"),
            TrustedProxies.NONE,
            TOKEN,
            1024,
            2048,
            1);
    FuzzedConnection.feed(
        new WebProtocol(options, new Echo(), new AddressLimit(0)), bytes, readBytes);
  }

  @MethodSource
  @FuzzTest
  void http(byte[] bytes) {
    check(bytes, bytes.length % 2 == 0 ? Integer.MAX_VALUE : 17);
  }

  @MethodSource
  @FuzzTest
  void webSocket(byte[] frames) {
    check(
        Bytes.concat(FakeSession.bytes(UPGRADE), frames),
        frames.length % 2 == 0 ? UPGRADE.length() : 17);
  }
}
