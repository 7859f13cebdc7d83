package io.sgs.engine.web;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How a back end reaches the game. */
public interface GameAccess {
  /** What a request's name is the name of. */
  enum Route {
    PLAYER,
    CHANNEL,
    CALL
  }

  /** A repeat of a request that has a key gets the first one's reply, and does nothing. */
  @SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
  record Request(Route route, String name, byte[] body, @Nullable String idempotencyKey) {}

  /** Runs a request as one transaction. The reply comes once that is durable, or has failed. */
  CompletableFuture<BackEndReply> serve(Request request);
}
