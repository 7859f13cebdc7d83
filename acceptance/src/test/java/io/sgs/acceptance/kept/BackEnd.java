package io.sgs.acceptance.kept;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.boot.Node;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;

/** A back end that gives all its requests the same idempotency key. */
final class BackEnd {
  static final String TOKEN = "token-of-the-curator";

  private BackEnd() {}

  /** Posts a message to a player, and returns the reply's status and body. */
  static String tell(Node server, String player) throws IOException {
    URI route = URI.create("http://127.0.0.1:" + server.webPort() + "/sgs/players/" + player);
    var request = (HttpURLConnection) route.toURL().openConnection();
    request.setRequestMethod("POST");
    request.setRequestProperty("Authorization", "Bearer " + TOKEN);
    request.setRequestProperty("Idempotency-Key", "order-1");
    int status = request.getResponseCode();
    try (InputStream body = status == 200 ? request.getInputStream() : request.getErrorStream()) {
      return status + " " + new String(body.readAllBytes(), UTF_8);
    } finally {
      request.disconnect();
    }
  }
}
