package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.sgs.engine.web.HttpException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** The head of a request to the admin port. No route takes a body. */
record AdminRequest(
    HttpMethod method, String path, Map<String, List<String>> parameters, HttpHeaders headers) {
  static AdminRequest of(HttpRequest head) {
    if (head.decoderResult().isFailure()) {
      throw bad("This is not HTTP, or its line or headers are over 16 KiB.");
    }
    try {
      var target =
          new QueryStringDecoder(
              new String(head.uri().getBytes(StandardCharsets.ISO_8859_1), UTF_8));
      return new AdminRequest(head.method(), target.path(), target.parameters(), head.headers());
    } catch (IllegalArgumentException badEscape) {
      throw bad("The URL has a broken escape. Write % as %25.");
    }
  }

  static HttpException bad(String reason) {
    return new HttpException(HttpResponseStatus.BAD_REQUEST, reason);
  }

  boolean isAction() {
    return !method.equals(HttpMethod.GET) && !method.equals(HttpMethod.HEAD);
  }

  /** Refuses any other method than {@code wanted}. HEAD counts as GET. */
  void require(HttpMethod wanted) {
    if (!wanted.equals(isAction() ? method : HttpMethod.GET)) {
      throw new HttpException(
              HttpResponseStatus.METHOD_NOT_ALLOWED, "This path takes " + wanted + ".")
          .with(HttpHeaderNames.ALLOW, wanted.name());
    }
  }

  boolean has(String name) {
    return parameters.containsKey(name);
  }

  /** Returns a parameter's value, or an empty string if it is missing. */
  String text(String name) {
    return parameters.getOrDefault(name, List.of("")).get(0);
  }

  /** Returns the value of a parameter that must be given. */
  String text(String name, int maxLength) {
    String text = text(name);
    if (text.isEmpty() || text.length() > maxLength) {
      throw bad("Give '%s' as 1 to %d characters.".formatted(name, maxLength));
    }
    return text;
  }

  long number(String name, long max) {
    Long number = Longs.tryParse(text(name).strip());
    if (number == null || number < 0 || number > max) {
      throw bad("Give '%s' as a whole number from 0 to %d.".formatted(name, max));
    }
    return number;
  }
}
