package io.sgs.engine.web;

import io.netty.buffer.Unpooled;
import io.sgs.engine.net.AddressLimit;
import io.sgs.engine.net.EmbeddedPeer;
import io.sgs.engine.net.FakeSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Connections to one web port, with no sockets, a clock that the test moves and a fake engine. */
final class WebPeers implements AutoCloseable {
  static final Duration HEARTBEAT = Duration.ofSeconds(25);
  static final int MAX_BODY_BYTES = 65_536;
  static final int MAX_LINKS = 2;

  /** One char for each byte, as everywhere here. */
  static final String LOGIN = "\0\12\20\5\0\3ann\0\0\1";

  static final int ACCEPTED_BYTES = 19;

  private final WebProtocol web =
      new WebProtocol(
          new WebOptions(
              null,
              List.of(),
              List.of("https://friend.example"),
              TrustedProxies.NONE,
              null,
              1024,
              MAX_BODY_BYTES,
              MAX_LINKS),
          null,
          new AddressLimit(0));
  private final List<EmbeddedPeer> peers = new ArrayList<>();

  EmbeddedPeer connect() {
    var peer = new EmbeddedPeer(web);
    peers.add(peer);
    return peer;
  }

  /** Sends a request on a new connection. */
  EmbeddedPeer ask(String methodAndTarget, String body, String... headers) {
    EmbeddedPeer peer = connect();
    send(peer, request(methodAndTarget, body, headers));
    return peer;
  }

  String answerTo(String methodAndTarget, String body, String... headers) {
    return read(ask(methodAndTarget, body, headers));
  }

  static String request(String methodAndTarget, String body, String... headers) {
    return methodAndTarget
        + " HTTP/1.1\r\nHost: game.example\r\nContent-Length: "
        + body.length()
        + "\r\n"
        + Arrays.stream(headers).map(header -> header + "\r\n").collect(Collectors.joining())
        + "\r\n"
        + body;
  }

  /** Unlike the peer's own method, it lets a decoder keep the buffer. */
  static void send(EmbeddedPeer peer, String bytes) {
    peer.channel
        .pipeline()
        .fireChannelRead(Unpooled.copiedBuffer(FakeSession.bytes(bytes)))
        .fireChannelReadComplete();
    peer.channel.runPendingTasks();
  }

  static String read(EmbeddedPeer peer) {
    peer.channel.runPendingTasks();
    return FakeSession.text(peer.received());
  }

  static String body(String response) {
    return response.substring(response.indexOf("\r\n\r\n") + 4);
  }

  static String message(String payload) {
    return "\0" + (char) (payload.length() + 1) + "0" + payload;
  }

  void stopServer() {
    web.close();
  }

  @Override
  public void close() {
    stopServer();
    peers.forEach(EmbeddedPeer::close);
  }
}
