package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.net.AddressLimit;
import io.sgs.protocol.SessionProtocol;
import io.sgs.protocol.line.LineProtocol;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the open tunnels, and serves the routes that reach them. A request may arrive on any event
 * loop, and is passed to its tunnel's loop.
 */
final class Tunnels {
  /** A link's name. It is a secret: whoever has it speaks for the player. */
  record Id(long high, long low) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern FORM = Pattern.compile("[0-9a-f]{32}");

    static Id random() {
      return new Id(RANDOM.nextLong(), RANDOM.nextLong());
    }

    static Id parse(@Nullable String text) {
      if (text == null || !FORM.matcher(text).matches()) {
        throw new HttpException(
            HttpResponseStatus.BAD_REQUEST,
            "Give link=ID, as the server sent it when the link opened.");
      }
      return new Id(
          HexFormat.fromHexDigitsToLong(text, 0, 16), HexFormat.fromHexDigitsToLong(text, 16, 32));
    }

    @Override
    public String toString() {
      return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }
  }

  private static final Pattern POSITION = Pattern.compile("[0-9]{1,18}");

  private final Map<Id, Tunnel> open = new ConcurrentHashMap<>();
  private final SessionProtocol lines;
  private final SessionProtocol frames;
  private final int limit;
  private volatile boolean stopping;

  Tunnels(SessionProtocol frames, int limit, AddressLimit addresses) {
    // A link outlives the sockets that carry it, so it counts as a connection of its own.
    this.frames = addresses.guard(frames);
    this.lines = addresses.guard(new LineProtocol());
    this.limit = limit;
  }

  static HttpException gone() {
    return new HttpException(
        HttpResponseStatus.GONE,
        "This link has ended, or belongs to another server. Open a new one.");
  }

  void openStream(WebRequest request, Heartbeats heartbeats) {
    request.require(HttpMethod.GET, HttpMethod.POST);
    String protocol = request.parameter("protocol");
    if (protocol != null && !protocol.equals("line")) {
      throw new HttpException(
          HttpResponseStatus.BAD_REQUEST, "Give protocol=line, or leave it out.");
    }
    requireRoom();
    var tunnel = new StreamedTunnel(this, request, heartbeats, protocol != null);
    start(tunnel, request, protocol != null ? lines : frames);
    tunnel.answer(request);
    receiveFirstBytes(tunnel, request);
  }

  void poll(WebRequest request, Heartbeats heartbeats) {
    request.require(HttpMethod.GET, HttpMethod.POST);
    if (request.is(HttpMethod.POST) && request.parameter("link") == null) {
      requireRoom();
      var tunnel = new PolledTunnel(this, request, heartbeats);
      start(tunnel, request, frames);
      request.answer(
          Responses.of(
              HttpResponseStatus.OK, "application/json", tunnel.greeting().getBytes(UTF_8)));
      receiveFirstBytes(tunnel, request);
    } else if (find(request) instanceof PolledTunnel tunnel) {
      long at = position(request);
      WebProtocol.runOn(tunnel.eventLoop(), () -> tunnel.poll(request, at));
    } else {
      throw new HttpException(
          HttpResponseStatus.BAD_REQUEST, "This link is streamed. Read its stream.");
    }
  }

  void send(WebRequest request) {
    request.require(HttpMethod.POST);
    Tunnel tunnel = find(request);
    long at = request.parameter("at") == null ? Tunnel.AT_THE_END : position(request);
    WebProtocol.runOn(tunnel.eventLoop(), () -> tunnel.post(request, at));
  }

  void close(WebRequest request) {
    request.require(HttpMethod.POST);
    Tunnel tunnel = find(request);
    WebProtocol.runOn(
        tunnel.eventLoop(),
        () -> {
          tunnel.hangUp();
          tunnel.forget();
          request.answer(Responses.empty(HttpResponseStatus.NO_CONTENT));
        });
  }

  void remove(Tunnel tunnel) {
    open.remove(tunnel.link);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The hang-up does not wait for the close.
  void closeAll() {
    stopping = true;
    for (Tunnel tunnel : open.values()) {
      WebProtocol.runOn(
          tunnel.eventLoop(),
          () -> {
            tunnel.close();
            tunnel.hangUp();
          });
    }
  }

  private void requireRoom() {
    if (stopping) {
      throw new HttpException(HttpResponseStatus.SERVICE_UNAVAILABLE, "The server is stopping.");
    }
    if (open.size() >= limit) {
      throw new HttpException(
          HttpResponseStatus.SERVICE_UNAVAILABLE,
          "The server has its limit of %d HTTP links (sgs.web.links.max). Try again later."
              .formatted(limit));
    }
  }

  private void start(Tunnel tunnel, WebRequest opener, SessionProtocol protocol) {
    tunnel.start(opener.connection.channel.eventLoop(), protocol);
    open.put(tunnel.link, tunnel);
  }

  /**
   * Delivers the body of the request that opened a tunnel. Its bytes are not counted, so a client's
   * first POST is always at position 0.
   */
  private static void receiveFirstBytes(Tunnel tunnel, WebRequest opener) {
    if (opener.body.length > 0 && tunnel.isOpen()) {
      tunnel.receive(opener.body, 0);
    }
  }

  private Tunnel find(WebRequest request) {
    Tunnel tunnel = open.get(Id.parse(request.parameter("link")));
    if (tunnel == null) {
      throw gone();
    }
    return tunnel;
  }

  private static long position(WebRequest request) {
    String at = request.parameter("at");
    if (at == null || !POSITION.matcher(at).matches()) {
      throw new HttpException(HttpResponseStatus.BAD_REQUEST, "Give at=N, a count of bytes.");
    }
    return Long.parseLong(at);
  }
}
