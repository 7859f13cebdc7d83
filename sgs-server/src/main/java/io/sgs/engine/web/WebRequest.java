package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One HTTP request, to be answered once. Any thread may read it and answer it. */
final class WebRequest {
  final HttpConnection connection;
  final HttpRequest head;

  /** The path, with its escapes decoded. */
  final String path;

  private final QueryStringDecoder target;

  // The connection's loop sets these fields before it passes the request on.
  byte[] body = {};
  @Nullable String allowedOrigin;

  WebRequest(HttpConnection connection, HttpRequest head) {
    this.connection = connection;
    this.head = head;
    try {
      // A client that takes this server for its proxy sends the whole URL.
      String uri =
          head.uri().startsWith("/") ? head.uri() : head.uri().replaceFirst("^https?://[^/]*", "");
      target = new QueryStringDecoder(new String(uri.getBytes(StandardCharsets.ISO_8859_1), UTF_8));
      path = target.path();
      target.parameters();
    } catch (IllegalArgumentException badEscape) {
      throw new HttpException(
          HttpResponseStatus.BAD_REQUEST, "The URL has a broken escape. Write % as %25.");
    }
  }

  String rawPath() {
    return target.rawPath();
  }

  String rawQuery() {
    return target.rawQuery();
  }

  @Nullable String parameter(String name) {
    List<String> values = target.parameters().get(name);
    return values == null ? null : values.get(0);
  }

  @Nullable String header(CharSequence name) {
    return head.headers().get(name);
  }

  boolean is(HttpMethod method) {
    return head.method().equals(method);
  }

  void require(HttpMethod... methods) {
    if (!Arrays.asList(methods).contains(head.method())) {
      String allowed =
          Arrays.stream(methods).map(HttpMethod::name).collect(Collectors.joining(", "));
      throw new HttpException(
              HttpResponseStatus.METHOD_NOT_ALLOWED, "This path takes only " + allowed + ".")
          .with(HttpHeaderNames.ALLOW, allowed);
    }
  }

  void answer(FullHttpResponse response) {
    connection.onLoop(() -> connection.answer(this, response));
  }

  void refuse(HttpResponseStatus status, String reason) {
    answer(Responses.text(status, reason));
  }

  /** Adds the headers that every response has. */
  <R extends HttpResponse> R completed(R response) {
    HttpHeaders headers = response.headers().set("x-content-type-options", "nosniff");
    if (!headers.contains(HttpHeaderNames.CACHE_CONTROL)) {
      headers.set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
    }
    if (allowedOrigin != null) {
      headers.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, allowedOrigin);
    }
    return response;
  }
}
