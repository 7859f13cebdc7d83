package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * What a back end is told.
 *
 * @param type the body's media type
 * @param fault with status 500, the failure that the game's developer is to hear of
 */
@SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
public record BackEndReply(int status, String type, byte[] body, @Nullable Throwable fault) {
  public static final String JSON = "application/json";
  public static final String BYTES = Responses.BYTES;

  private static final int OK = 200;
  private static final int MAX_ERROR_LENGTH = 1000;

  public static BackEndReply ok(String type, byte[] body) {
    return new BackEndReply(OK, type, body, null);
  }

  public static BackEndReply text(int status, String line) {
    return new BackEndReply(status, Responses.TEXT, (line + "\n").getBytes(UTF_8), null);
  }

  public static BackEndReply error(
      int status, String code, String message, @Nullable String field) {
    return new BackEndReply(status, JSON, errorBody(code, message, field), null);
  }

  public static BackEndReply failed(Throwable fault) {
    String message = "The transaction failed, and changed nothing: " + fault;
    return new BackEndReply(500, JSON, errorBody("internal", message, null), fault);
  }

  public boolean isOk() {
    return status == OK;
  }

  private static byte[] errorBody(String code, String message, @Nullable String field) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    ObjectNode error = body.putObject("error").put("code", code).put("message", shorten(message));
    if (field != null) {
      error.put("field", shorten(field));
    }
    return body.toString().getBytes(UTF_8);
  }

  private static String shorten(String text) {
    return text.substring(0, Math.min(text.length(), MAX_ERROR_LENGTH));
  }
}
