package io.sgs.engine.boot;

import io.sgs.app.AppContext;
import io.sgs.app.CallHandler;
import io.sgs.app.Channel;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.OnlinePlayers;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.session.Payloads;
import io.sgs.engine.session.StoredGame;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.web.GameAccess;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs the requests of a game's back end, each as one transaction. */
final class GameCalls implements GameAccess {
  private static final Owner BACK_END = Owner.generated("back end");

  private final Supplier<Engine> engine;

  GameCalls(Supplier<Engine> engine) {
    this.engine = engine;
  }

  @Override
  public CompletableFuture<Boolean> sendToPlayer(String name, byte[] message) {
    return run(
        "A back end's message",
        txn -> AppContext.getManager(OnlinePlayers.class).send(name, ByteBuffer.wrap(message)));
  }

  @Override
  public CompletableFuture<Boolean> sendToChannel(String name, byte[] message) {
    return run(
        "A back end's broadcast",
        txn -> {
          Channel channel;
          try {
            channel = AppContext.getChannelManager().getChannel(name);
          } catch (NameNotBoundException missing) {
            return false;
          }
          channel.send(ByteBuffer.wrap(message));
          return channel.hasSessions();
        });
  }

  @Override
  public CompletableFuture<Optional<byte[]>> call(String name, byte[] body) {
    return run(
        "CallHandler.handleCall",
        txn -> {
          ByteBuffer answer =
              StoredGame.get(txn) instanceof CallHandler handler
                  ? handler.handleCall(name, Payloads.readOnly(body))
                  : null;
          if (answer == null) {
            return Optional.empty();
          }
          byte[] bytes = new byte[answer.remaining()];
          answer.duplicate().get(bytes);
          return Optional.of(bytes);
        });
  }

  private <T> CompletableFuture<T> run(String description, Call.Body<T> body) {
    return engine.get().submit(new Call<>(description, BACK_END, true, body));
  }
}
