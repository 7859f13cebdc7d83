package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Serves the browser client, whose modules are in the server's jar. */
final class ClientModules {
  private static final Pattern PATH = Pattern.compile("/sgs/[a-z-]{1,40}\\.js");

  /**
   * This text replaces home.js, so that the client connects under the path that it was loaded from,
   * and knows without asking whether there is WebTransport.
   */
  private static final String HOME =
      "export const home = new URL('./', import.meta.url).href;\nexport const homeOffer = %s;\n";

  /** Gives the JSON that tells a browser where WebTransport is. */
  volatile Supplier<String> offer = () -> "null";

  private record Source(ByteBuf bytes, String tag) {}

  private final Map<String, Source> loaded = new ConcurrentHashMap<>();
  private final List<Map.Entry<String, String>> extraHeaders;

  ClientModules(List<Map.Entry<String, String>> extraHeaders) {
    this.extraHeaders = extraHeaders;
  }

  void serve(WebRequest request) {
    if (!PATH.matcher(request.path).matches()) {
      throw HttpException.notFound();
    }
    request.require(HttpMethod.GET, HttpMethod.HEAD);
    String name = request.path.substring(WebProtocol.PREFIX.length());
    Source source =
        name.equals("home.js")
            ? sourceOf(HOME.formatted(offer.get()).getBytes(UTF_8))
            : loaded.computeIfAbsent(name, ClientModules::load);
    answer(request, name, source);
  }

  /** Answers a client that this server did not send, or whose offer may be stale. */
  void serveOffer(WebRequest request) {
    request.require(HttpMethod.GET, HttpMethod.HEAD);
    answer(request, "offer.json", sourceOf(offer.get().getBytes(UTF_8)));
  }

  private void answer(WebRequest request, String name, Source source) {
    FullHttpResponse response =
        StaticFiles.isCached(request, source.tag)
            ? Responses.empty(HttpResponseStatus.NOT_MODIFIED)
            : Responses.empty(HttpResponseStatus.OK).replace(source.bytes.duplicate());
    StaticFiles.describe(response, name, source.tag, extraHeaders)
        .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
    request.answer(response);
  }

  private static Source sourceOf(byte[] bytes) {
    return new Source(
        Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(bytes)),
        "\"" + Hashing.farmHashFingerprint64().hashBytes(bytes) + "\"");
  }

  private static Source load(String name) {
    try (InputStream in = ClientModules.class.getResourceAsStream("client/" + name)) {
      if (in == null) {
        throw HttpException.notFound();
      }
      return sourceOf(in.readAllBytes());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
