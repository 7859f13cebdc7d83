package io.sgs.engine.web;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;

/**
 * Ends a request with a status and a sentence. It has no stack trace, since any client can cause
 * one.
 */
public final class HttpException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient FullHttpResponse response;

  public HttpException(HttpResponseStatus status, String reason) {
    super(reason, null, false, false);
    response = Responses.text(status, reason);
  }

  public static HttpException notFound() {
    return new HttpException(HttpResponseStatus.NOT_FOUND, "Nothing is served at this path.");
  }

  public HttpException with(CharSequence header, Object value) {
    response.headers().set(header, value);
    return this;
  }

  public FullHttpResponse response() {
    return response;
  }
}
