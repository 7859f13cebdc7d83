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
import java.util.regex.Pattern;

/** Serves the browser client, whose modules are in the server's jar. */
final class ClientModules {
  private static final Pattern PATH = Pattern.compile("/sgs/[a-z-]{1,40}\\.js");

  /**
   * This text replaces home.js, so that the client connects under the path that it was loaded from.
   */
  private static final String HOME = "export const home = new URL('./', import.meta.url).href;\n";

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
    Source source =
        loaded.computeIfAbsent(
            request.path.substring(WebProtocol.PREFIX.length()), ClientModules::load);
    FullHttpResponse response =
        StaticFiles.isCached(request, source.tag)
            ? Responses.empty(HttpResponseStatus.NOT_MODIFIED)
            : Responses.empty(HttpResponseStatus.OK).replace(source.bytes.duplicate());
    StaticFiles.describe(response, request.path, source.tag, extraHeaders)
        .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
    request.answer(response);
  }

  private static Source load(String name) {
    try (InputStream in = ClientModules.class.getResourceAsStream("client/" + name)) {
      if (in == null) {
        throw HttpException.notFound();
      }
      byte[] bytes = name.equals("home.js") ? HOME.getBytes(UTF_8) : in.readAllBytes();
      return new Source(
          Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(bytes)),
          "\"" + Hashing.farmHashFingerprint64().hashBytes(bytes) + "\"");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
