package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;

/** Makes whole responses. Their bodies are on the heap, so one that is never sent leaks nothing. */
public final class Responses {
  static final String BYTES = "application/octet-stream";
  static final String TEXT = "text/plain; charset=utf-8";

  private Responses() {}

  static FullHttpResponse empty(HttpResponseStatus status) {
    return new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.EMPTY_BUFFER);
  }

  public static FullHttpResponse text(HttpResponseStatus status, String line) {
    return of(status, TEXT, (line + "\n").getBytes(UTF_8));
  }

  public static FullHttpResponse of(HttpResponseStatus status, String type, byte[] body) {
    var response =
        new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
    response.headers().set(HttpHeaderNames.CONTENT_TYPE, type);
    return response;
  }
}
