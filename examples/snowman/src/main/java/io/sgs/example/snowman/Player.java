package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A logged-in human. Turns the client's messages into actions. */
final class Player implements ClientSessionListener, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  private final ManagedReference<ClientSession> session;

  /** Null while waiting in the lobby. */
  private @Nullable ManagedReference<Snowman> snowman;

  Player(ClientSession session) {
    this.session = AppContext.getDataManager().createReference(session);
  }

  ClientSession session() {
    return session.get();
  }

  void control(Snowman snowman) {
    this.snowman = AppContext.getDataManager().createReference(snowman);
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    if (snowman == null) {
      return;
    }
    Snowman me = snowman.get();
    try {
      switch (message.get()) {
        case Messages.MOVEME -> me.move(Messages.readPoint(message), Messages.readPoint(message));
        case Messages.READY -> me.match().ready(me);
        case Messages.CHAT -> me.say(Messages.readText(message));
        default -> {}
      }
    } catch (BufferUnderflowException cutShort) {
      // Like an unknown opcode, it gets no reply. Logging it would let a client flood the log.
    }
  }

  @Override
  public void disconnected(boolean graceful) {
    if (snowman == null) {
      Lobby.get().remove(this);
    } else {
      snowman.get().match().leave(snowman.get());
    }
    AppContext.getDataManager().removeObject(this);
  }
}
