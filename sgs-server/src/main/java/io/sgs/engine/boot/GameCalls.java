package io.sgs.engine.boot;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.CallHandler;
import io.sgs.app.Channel;
import io.sgs.app.CurrentServer;
import io.sgs.app.ErrorCode;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.OnlinePlayers;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.session.Payloads;
import io.sgs.engine.session.StoredGame;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.web.BackEndReply;
import io.sgs.engine.web.GameAccess;
import io.sgs.wire.JsonCallHandler;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Runs the requests of a game's back end, each as one transaction. */
public final class GameCalls implements GameAccess {
  private static final Owner BACK_END = Owner.generated("back end");
  private static final Pattern KEY = Pattern.compile("[ -~]{1,255}");
  private static final String BAD_REQUEST = "bad_request";

  private final Supplier<Engine> engine;

  public GameCalls(Supplier<Engine> engine) {
    this.engine = engine;
  }

  @Override
  public CompletableFuture<BackEndReply> serve(Request request) {
    String key = request.idempotencyKey();
    if (key != null && !KEY.matcher(key).matches()) {
      return CompletableFuture.completedFuture(
          BackEndReply.error(
              400,
              BAD_REQUEST,
              "Give an Idempotency-Key of 1 to 255 printable ASCII characters, such as a UUID.",
              null));
    }
    String description =
        switch (request.route()) {
          case PLAYER -> "A back end's message";
          case CHANNEL -> "A back end's broadcast";
          case CALL -> "CallHandler.handleCall";
        };
    var work = new Work(request);
    Call.Body<BackEndReply> body =
        txn -> key == null ? work.run(txn) : StoredReply.once(key, request, () -> work.run(txn));
    return engine
        .get()
        .submit(new Call<>(description, BACK_END, true, body))
        .exceptionally(work::explain);
  }

  /** One request, through all of its attempts. */
  private static final class Work {
    private final Request request;

    /** Whether the latest attempt was a {@link JsonCallHandler}'s. Workers write it. */
    private volatile boolean inJson;

    Work(Request request) {
      this.request = request;
    }

    BackEndReply run(Transaction txn) {
      return switch (request.route()) {
        case PLAYER -> delivery(sendToPlayer());
        case CHANNEL -> delivery(sendToChannel());
        case CALL -> call(StoredGame.get(txn));
      };
    }

    private static BackEndReply delivery(boolean delivered) {
      return BackEndReply.text(200, delivered ? "delivered" : "offline");
    }

    private boolean sendToPlayer() {
      return AppContext.getManager(OnlinePlayers.class)
          .send(request.name(), ByteBuffer.wrap(request.body()));
    }

    private boolean sendToChannel() {
      Channel channel;
      try {
        channel = AppContext.getChannelManager().getChannel(request.name());
      } catch (NameNotBoundException missing) {
        return false;
      }
      channel.send(ByteBuffer.wrap(request.body()));
      return channel.hasSessions();
    }

    private BackEndReply call(AppListener game) {
      JsonCallHandler json = ((ServerLocals) CurrentServer.get()).find(JsonCallHandler.class);
      if (json != null) {
        inJson = true;
        ByteBuffer answer = json.handleJsonCall(request.name(), Payloads.readOnly(request.body()));
        if (answer != null) {
          return BackEndReply.ok(BackEndReply.JSON, bytesOf(answer));
        }
        inJson = false;
      }
      if (game instanceof CallHandler handler) {
        ByteBuffer answer = handler.handleCall(request.name(), Payloads.readOnly(request.body()));
        if (answer != null) {
          return BackEndReply.ok(BackEndReply.BYTES, bytesOf(answer));
        }
      }
      return BackEndReply.error(
          404,
          "unknown_request",
          "The game has no such call. Declare it with api.backOffice(), or answer its name in a CallHandler.",
          null);
    }

    private static byte[] bytesOf(ByteBuffer answer) {
      byte[] bytes = new byte[answer.remaining()];
      answer.duplicate().get(bytes);
      return bytes;
    }

    BackEndReply explain(Throwable failure) {
      String message = Objects.toString(failure.getMessage(), "The game refused the request.");
      if (failure instanceof ErrorCode refusal) {
        int status = BAD_REQUEST.equals(refusal.code()) ? 400 : 422;
        return BackEndReply.error(status, refusal.code(), message, refusal.field());
      }
      // A CallHandler refuses with this exception. From a JsonCallHandler it is a bug.
      return failure instanceof IllegalArgumentException && !inJson
          ? BackEndReply.text(400, message)
          : BackEndReply.failed(failure);
    }
  }
}
