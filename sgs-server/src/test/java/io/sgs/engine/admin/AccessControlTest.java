package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.sgs.engine.web.HttpException;
import java.util.Base64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessControlTest {
  private static final String TOKEN = "0123456789abcdef";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # On loopback | request | headers | status
          true  | GET /metrics     | host=127.0.0.1:8081                                    | 200
          true  | GET /metrics     | host=[::1]:8081                                        | 200
          true  | GET /metrics     | host=LocalHost:9 & origin=http://localhost:9           | 200
          true  | GET /metrics     | host=rebound.example:8081                              | 403
          true  | GET /health      | host=127.0.0.1.example                                 | 403
          true  | GET /metrics     | host=rebound.example & origin=http://rebound.example   | 403
          true  | GET /metrics     | host=proxy.example & authorization=Bearer TOKEN        | 200
          true  | GET /metrics     | host=127.0.0.1:8081 & origin=http://127.0.0.1:8080     | 403
          true  | GET /metrics     | host=127.0.0.1:8081 & origin=null                      | 403
          true  | GET /api/largest | host=127.0.0.1 & sec-fetch-site=same-site              | 403
          true  | GET /            | sec-fetch-site=cross-site & sec-fetch-dest=iframe      | 403
          true  | GET /            | sec-fetch-site=cross-site & sec-fetch-dest=document    | 200
          true  | GET /api/object  | host=localhost                                         | 401
          true  | POST /api/drain  | host=localhost                                         | 401
          true  | POST /api/drain  | authorization=Bearer TOKENx                            | 401
          true  | POST /api/drain  | authorization=bearer TOKEN                             | 200
          false | GET /health      | host=game.example                                      | 200
          false | GET /ready       | host=game.example                                      | 200
          false | GET /metrics     | host=localhost                                         | 401
          false | GET /            | host=game.example                                      | 401
          false | GET /            | authorization=Basic PAIR                               | 200
          false | GET /            | authorization=Basic Ong=                               | 401
          false | GET /            | authorization=Basic ???                                | 401
          false | POST /api/drain  | authorization=Basic PAIR & origin=http://other.example | 403
          """)
  void answers(boolean loopback, String line, String headers, int status) {
    String[] words = line.split(" ", -1);
    var head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.valueOf(words[0]), words[1]);
    String pair = Base64.getEncoder().encodeToString(("anyone:" + TOKEN).getBytes(UTF_8));
    for (String header : headers.replace("TOKEN", TOKEN).replace("PAIR", pair).split(" & ", -1)) {
      String[] parts = header.split("=", 2);
      head.headers().add(parts[0], parts[1]);
    }

    int answer = 200;
    try {
      new AccessControl(TOKEN, loopback).admit(AdminRequest.of(head));
    } catch (HttpException refusal) {
      answer = refusal.response().status().code();
    }

    assertThat(answer).isEqualTo(status);
  }
}
