package io.sgs.engine.webtransport;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.netty.handler.codec.http3.Http3Headers;
import io.sgs.engine.config.NodeUrl;
import io.sgs.engine.net.QuietLog;
import io.sgs.engine.runtime.QueuedLogger;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Decides whether a request may open a session. */
final class RequestPolicy {
  static final int ACCEPTED = 200;
  static final int FULL = 503;

  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;

  private final BiPredicate<String, String> origins;
  private final int webPort;
  private final String ownPath;
  private final QuietLog refusals =
      new QuietLog(QueuedLogger.of(RequestPolicy.class), System::nanoTime);

  RequestPolicy(BiPredicate<String, String> origins, int webPort, @Nullable NodeUrl advertised) {
    this.ownPath =
        advertised == null
            ? QuicSettings.PATH
            : QuicSettings.PATH
                + "?node="
                + Hashing.sha256()
                    .hashString(advertised.toString(), UTF_8)
                    .toString()
                    .substring(0, 16);
    this.origins = origins;
    this.webPort = webPort;
  }

  /**
   * The path that browsers are to ask for. Behind one public name, their UDP may reach another node
   * than the one that made the offer. A session that went on there would be taken away from its
   * room, so a node with an advertised URL offers a path that the others refuse.
   */
  String ownPath() {
    return ownPath;
  }

  int statusOf(Http3Headers request) {
    String path = String.valueOf(request.path());
    if (!"CONNECT".equals(String.valueOf(request.method()))
        || !QuicSettings.PROTOCOL.equals(String.valueOf(request.protocol()))
        || !(path.equals(QuicSettings.PATH) || path.equals(ownPath))) {
      return NOT_FOUND;
    }
    CharSequence origin = request.get("origin");
    if (origin == null || allows(origin.toString(), String.valueOf(request.authority()))) {
      return ACCEPTED;
    }
    // A browser hides the refusal from its page, which falls back, so only the log can tell.
    refusals.warn(
        () ->
            "A page from %s was refused WebTransport. If it is the game's, add it to sgs.web.origins."
                .formatted(origin.toString().replaceAll("[^!-~]", "?")),
        null);
    return FORBIDDEN;
  }

  /**
   * The server's own pages are on the host that was asked for, at this port's number or the web
   * port's. A page on localhost asks for 127.0.0.1, because Chromium would try only IPv6.
   */
  private boolean allows(String origin, String authority) {
    String host = authority.replaceFirst(":\\d+$", "");
    return origins.test(origin, authority)
        || origins.test(origin, host + ":" + webPort)
        || (host.equals("127.0.0.1") && origins.test(origin, "localhost:" + webPort));
  }
}
