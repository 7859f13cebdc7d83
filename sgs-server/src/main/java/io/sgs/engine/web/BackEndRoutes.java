package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.net.QuietLog;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.session.Payloads;
import io.sgs.engine.web.GameAccess.Route;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Serves the routes by which a back end that holds the token reaches the game. */
final class BackEndRoutes {
  private static final String PLAYERS = "/sgs/players/";
  private static final String CHANNELS = "/sgs/channels/";
  private static final String CALL = "/sgs/call/";

  /**
   * Limits the requests that wait for the game. The limit on connections cannot, because a
   * transaction stays queued after its caller hangs up.
   */
  private static final int MAX_WAITING_BYTES = 64 << 20;

  private static final int REQUEST_BYTES = 4096;

  private final byte @Nullable [] token;
  private final GameAccess game;
  private final QuietLog failures =
      new QuietLog(QueuedLogger.of(BackEndRoutes.class), System::nanoTime);
  private final Semaphore room = new Semaphore(MAX_WAITING_BYTES + REQUEST_BYTES);

  BackEndRoutes(@Nullable String token, GameAccess game) {
    this.token = token == null ? null : token.getBytes(UTF_8);
    this.game = game;
  }

  static boolean covers(String path) {
    return path.startsWith(PLAYERS) || path.startsWith(CHANNELS) || path.startsWith(CALL);
  }

  void admit(WebRequest request) {
    if (token == null) {
      throw new HttpException(
          HttpResponseStatus.NOT_FOUND, "The routes for a back end are off. Set sgs.web.token.");
    }
    if (!BearerToken.matches(token, request.header(HttpHeaderNames.AUTHORIZATION))) {
      throw new HttpException(
              HttpResponseStatus.UNAUTHORIZED,
              "Send the header Authorization: Bearer, then sgs.web.token.")
          .with(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
    }
    request.require(HttpMethod.POST);
  }

  void serve(WebRequest request) {
    int bytes = REQUEST_BYTES + request.body.length;
    if (!request.path.startsWith(CALL) && request.body.length > Payloads.MAX_BYTES) {
      throw new HttpException(
          HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
          "The message has %d bytes, over the limit of %d. Send less at a time."
              .formatted(request.body.length, Payloads.MAX_BYTES));
    }
    if (!room.tryAcquire(bytes)) {
      throw new HttpException(
          HttpResponseStatus.SERVICE_UNAVAILABLE,
          "Too many requests wait for the game. This one did nothing; send it again later.");
    }
    var unused =
        game.serve(parse(request))
            .exceptionally(BackEndReply::failed)
            .thenAccept(
                reply -> {
                  room.release(bytes);
                  request.connection.onLoop(() -> request.answer(responseOf(reply)));
                });
  }

  private static GameAccess.Request parse(WebRequest request) {
    String path = request.path;
    Route route =
        path.startsWith(CALL)
            ? Route.CALL
            : path.startsWith(PLAYERS) ? Route.PLAYER : Route.CHANNEL;
    String name = path.substring(path.indexOf('/', WebProtocol.PREFIX.length()) + 1);
    return new GameAccess.Request(route, name, request.body, request.header("idempotency-key"));
  }

  private FullHttpResponse responseOf(BackEndReply reply) {
    if (reply.fault() != null) {
      failures.warn(() -> "A request of the back end failed, and changed nothing.", reply.fault());
    }
    return Responses.of(HttpResponseStatus.valueOf(reply.status()), reply.type(), reply.body());
  }
}
