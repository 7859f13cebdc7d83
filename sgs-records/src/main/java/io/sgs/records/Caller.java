package io.sgs.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.CurrentTransaction;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.nio.ByteBuffer;

/**
 * One session's listener. Every message gets one answer: from its own transaction, or if that fails
 * for good, from the one that reports the failure. It holds nothing that a game could make
 * unloadable. Stored.
 */
final class Caller implements ClientSessionListener, Serializable {
  private static final long serialVersionUID = 1;

  private final RecordGame game;
  private final ManagedReference<ClientSession> session;
  private final String player;

  /** The version that the client last stated, or 0. */
  private int version;

  Caller(RecordGame game, ClientSession session) {
    this.game = game;
    this.session = AppContext.getDataManager().createReference(session);
    this.player = session.getName();
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    var request = new Envelope(message);
    if (request.fault != null) {
      throw new Refusal(Wire.BAD_REQUEST, request.fault);
    }
    ClientSession caller = session.get();
    JsonNode answer = NullNode.getInstance();
    switch (request.name) {
      case Wire.MORE -> {
        nameTransaction(Wire.MORE);
        Subscriptions.sendMore(caller);
      }
      case Wire.SYNC -> {
        nameTransaction(Wire.SYNC);
        Subscriptions.startOver(caller);
      }
      case Wire.KIND -> {
        nameTransaction(Wire.KIND);
        KindNames.check(game.api(), request.body.path("name").asText());
      }
      case Wire.VERSION -> {
        nameTransaction(Wire.VERSION);
        Outgoing.current().answer(caller, takeVersion(requireNonNull(request.id), request.body));
        return;
      }
      default -> answer = handle(caller, request);
    }
    Outgoing.current().answer(caller, Wire.answer(requireNonNull(request.id), answer));
  }

  private JsonNode handle(ClientSession caller, Envelope request) {
    if (isTooOld()) {
      throw new Refusal(Wire.CLIENT_TOO_OLD, whyTooOld());
    }
    Routes.Route<ClientSession> route = game.api().find(request.name);
    if (route == null) {
      throw new Refusal(
          Wire.UNKNOWN_REQUEST,
          "There is no request named " + Wire.shorten(request.name, 64) + ".");
    }
    nameTransaction(route.name());
    return route.run(caller, request.body);
  }

  /** A version that is too old is kept too, so its error is an answer and not a rollback. */
  private ByteBuffer takeVersion(long id, JsonNode body) {
    try {
      version = (int) Scalar.INT.fromJson(body.path("version"), true);
    } catch (Mismatch mismatch) {
      throw Routes.badRequest(mismatch.inField("version"));
    }
    return isTooOld()
        ? Wire.error(id, Wire.CLIENT_TOO_OLD, whyTooOld(), null)
        : Wire.answer(id, NullNode.getInstance());
  }

  /** Each request asks this, because a session may be resumed by a later build of the game. */
  private boolean isTooOld() {
    return version < game.api().oldestVersion();
  }

  private String whyTooOld() {
    return "This client has version %d, and the game needs %d or later. Update the client."
        .formatted(version, game.api().oldestVersion());
  }

  @Override
  public void messageFailed(ByteBuffer message, Throwable failure) {
    nameTransaction("sgs/error");
    var request = new Envelope(message);
    ClientSession caller = session.get();
    if (request.fault == null
        && (request.name.equals(Wire.MORE) || request.name.equals(Wire.SYNC))) {
      // Its mirror could never be completed, and it would ask for ever.
      caller.disconnect("The server could not send the state of the game.");
    } else if (failure instanceof Refusal refusal) {
      caller.send(
          Wire.error(
              request.id, refusal.code(), requireNonNull(refusal.getMessage()), refusal.field()));
    } else {
      caller.send(Wire.error(request.id, Wire.INTERNAL, "The request failed.", null));
    }
  }

  @Override
  public void dropped() {
    nameTransaction("sgs/dropped");
    game.dropped(session.get());
  }

  @Override
  public void resumed() {
    nameTransaction("sgs/resumed");
    game.resumed(session.get());
  }

  @Override
  public void disconnected(boolean graceful) {
    nameTransaction("sgs/left");
    Subscriptions.forget(session);
    game.left(player);
    game.api().features().forEach(feature -> feature.left(player));
  }

  /**
   * Names become labels of metrics, so they come from the game's declarations and never a client.
   */
  static void nameTransaction(String name) {
    AppContext.getManager(CurrentTransaction.class).setName(name);
  }
}
