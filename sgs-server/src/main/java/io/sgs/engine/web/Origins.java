package io.sgs.engine.web;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps other sites' pages from playing through their visitors' browsers. */
public final class Origins {
  private final Set<String> allowed;

  volatile Predicate<String> ofOtherNodes = origin -> false;

  Origins(List<String> allowed) {
    this.allowed = Set.copyOf(allowed);
  }

  /**
   * Refuses a request from an origin that is not allowed. A request with no origin passes, because
   * it is not from another site's script.
   */
  void admit(WebRequest request) {
    String origin = request.header(HttpHeaderNames.ORIGIN);
    if (origin == null) {
      return;
    }
    if (!allows(origin, request.header(HttpHeaderNames.HOST))) {
      // The page may read the refusal, so that its author learns the cause.
      throw new HttpException(
              HttpResponseStatus.FORBIDDEN,
              "Pages from this origin may not connect. Add it to sgs.web.origins. If this server"
                  + " sent the page, its proxy must pass the Host header on, with its port.")
          .with(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
    }
    request.allowedOrigin = origin;
  }

  boolean allows(String origin, @Nullable String host) {
    String name = origin.toLowerCase(Locale.ROOT);
    return allowed.contains("*")
        || allowed.contains(name)
        || isOwn(name, host)
        || ofOtherNodes.test(name);
  }

  /**
   * Whether an origin names this host. Either scheme counts, because a proxy may have terminated
   * TLS.
   */
  public static boolean isOwn(String origin, @Nullable String host) {
    if (host == null) {
      return false;
    }
    String own = host.toLowerCase(Locale.ROOT);
    return origin.equals("http://" + own.replaceFirst(":80$", ""))
        || origin.equals("https://" + own.replaceFirst(":443$", ""));
  }

  static FullHttpResponse preflight() {
    FullHttpResponse response = Responses.empty(HttpResponseStatus.NO_CONTENT);
    response
        .headers()
        .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST")
        .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS, "*")
        .set(HttpHeaderNames.ACCESS_CONTROL_MAX_AGE, 7200);
    return response;
  }
}
