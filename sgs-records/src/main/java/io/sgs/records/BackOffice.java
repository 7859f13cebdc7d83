package io.sgs.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The requests of a game's back end, such as a shop or a support tool. Each is served as JSON at
 * {@code POST /sgs/call/NAME} to a holder of {@code sgs.web.token}, and never to a player. Get it
 * from {@link Api#backOffice}. Its methods and handlers follow the rules of {@link Api}, but calls
 * may run at the same time.
 */
public final class BackOffice {
  /** An answer may be stored under an idempotency key, so it must fit well within an object. */
  private static final int MAX_ANSWER_BYTES = 1 << 20;

  private final Routes<BackOffice> routes;

  BackOffice(Declarations declarations) {
    routes = new Routes<>(declarations);
  }

  /** Declares a request whose answer says only that it has been done. */
  public <Q extends Record & Request<Void>> void handle(Class<Q> type, Consumer<Q> handler) {
    requireNonNull(handler, "handler");
    routes.add(
        type,
        (office, request) -> {
          handler.accept(type.cast(request));
          return null;
        });
  }

  /** Declares a request whose answer is what its handler returns, in up to 1 MiB of JSON. */
  public <R extends @Nullable Object, Q extends Record & Request<R>> void answer(
      Class<Q> type, Function<Q, R> handler) {
    requireNonNull(handler, "handler");
    routes.add(type, (office, request) -> handler.apply(type.cast(request)));
  }

  /** Returns null if no request has this name. */
  @Nullable ByteBuffer call(String name, ByteBuffer body) {
    Routes.Route<BackOffice> route = routes.find(name);
    if (route == null) {
      return null;
    }
    Caller.nameTransaction(route.name());
    byte[] answer = Wire.encode(route.run(this, parse(body)));
    if (answer.length > MAX_ANSWER_BYTES) {
      throw new IllegalArgumentException(
          "The answer to %s takes %d bytes, over the limit of %d. Give it a page at a time."
              .formatted(route.name(), answer.length, MAX_ANSWER_BYTES));
    }
    return ByteBuffer.wrap(answer);
  }

  private static JsonNode parse(ByteBuffer body) {
    try (JsonParser parser = Wire.JSON.createParser(Wire.bytesOf(body))) {
      JsonNode json = Wire.JSON.readTree(parser);
      if (parser.nextToken() != null) {
        throw new Refusal(Wire.BAD_REQUEST, "A body is one JSON object, with nothing after it.");
      }
      return json == null ? Wire.JSON.createObjectNode() : json;
    } catch (IOException malformed) {
      throw new Refusal(Wire.BAD_REQUEST, Envelope.explain(malformed));
    }
  }

  Map<String, Schema.Request> describe() {
    return routes.describe();
  }
}
