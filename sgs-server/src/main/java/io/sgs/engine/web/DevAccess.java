package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps what {@code sgs dev} adds to the web port for the developer's own browser. */
final class DevAccess {
  static final String PREFIX = WebProtocol.PREFIX + "dev/";

  /** A larger page is served as it is, and so does not show problems or reload itself. */
  static final int MAX_PAGE_BYTES = 8 << 20;

  private static final List<String> PROXY_HEADERS =
      List.of("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip");

  private static final byte[] SCRIPT =
      "<script type=\"module\" src=\"/sgs/dev/live.js\"></script>\n".getBytes(UTF_8);

  private DevAccess() {}

  static boolean covers(String path) {
    return (path + "/").startsWith(PREFIX);
  }

  static void admit(WebRequest request) {
    if (!isLocal(request)) {
      throw new HttpException(
          HttpResponseStatus.FORBIDDEN,
          "Only a browser on the server's machine may use this. Open it at localhost or 127.0.0.1, with no proxy between, and leave that address out of sgs.web.forwarded.proxies.");
    }
    if (OwnPages.isFromAnotherSite(request.head.headers(), request.path.equals(PREFIX))) {
      throw new HttpException(
          HttpResponseStatus.FORBIDDEN, "Other sites' pages may not use the routes of sgs dev.");
    }
  }

  /** A proxy on this machine is a loopback peer too, but it speaks for strangers. */
  static boolean isLocal(WebRequest request) {
    HttpConnection connection = request.connection;
    return connection.channel.remoteAddress() instanceof InetSocketAddress peer
        && peer.getAddress().isLoopbackAddress()
        && connection.proxy == null
        && peer.equals(connection.context.remoteAddress(connection.channel))
        && PROXY_HEADERS.stream().noneMatch(request.head.headers()::contains)
        && OwnPages.isOwnName(request.header(HttpHeaderNames.HOST));
  }

  static void serve(WebRequest request, DevRoutes routes) {
    FullHttpResponse response;
    if (request.path.startsWith(PREFIX)) {
      String name = request.path.substring(PREFIX.length());
      response = routes.serve(request.head.method(), name, request::parameter);
    } else {
      response = Responses.empty(HttpResponseStatus.FOUND);
      response.headers().set(HttpHeaderNames.LOCATION, PREFIX);
    }
    request.answer(response);
  }

  /** Browsers put what follows the end of a page into its body, so no HTML has to be parsed. */
  static byte[] withScript(byte[] page) {
    boolean isUtf16 = page.length > 0 && (page[0] & 0xfe) == 0xfe;
    return isUtf16 ? page : Bytes.concat(page, SCRIPT);
  }

  /** Returns the headers for static files, with one that keeps browsers from storing them. */
  static List<Map.Entry<String, String>> uncached(List<Map.Entry<String, String>> headers) {
    var changed = new ArrayList<>(headers);
    changed.removeIf(header -> header.getKey().equalsIgnoreCase("cache-control"));
    changed.add(Map.entry("cache-control", "no-store"));
    return changed;
  }
}
