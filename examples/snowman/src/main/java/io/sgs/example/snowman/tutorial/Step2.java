package io.sgs.example.snowman.tutorial;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedReference;
import io.sgs.example.snowman.Messages;
import io.sgs.example.snowman.Point;
import io.sgs.example.snowman.Scenery;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Properties;

/** Messages: each player walks about alone. */
public final class Step2 implements AppListener, Serializable {
  @Override
  public void initialize(Properties props) {}

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    session.send(Messages.newGame(1));
    session.send(Messages.addSnowman(1, new Point(16, 48), session.getName()));
    session.send(Messages.ready());
    return new Guest(session);
  }

  static class Guest implements ClientSessionListener, Serializable {
    final ManagedReference<ClientSession> session;

    Guest(ClientSession session) {
      this.session = AppContext.getDataManager().createReference(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      switch (message.get()) {
        case Messages.HELLO -> session.get().send(Messages.welcome(1, Scenery.get().map()));
        case Messages.READY -> session.get().send(Messages.startGame());
        case Messages.MOVEME -> move(Messages.readPoint(message), Messages.readPoint(message));
        default -> {}
      }
    }

    void move(Point from, Point to) {
      session.get().send(Messages.moveMob(1, from, to));
    }

    /** The page would resume its session, but only the finished game can tell it what to draw. */
    @Override
    public void dropped() {
      session.get().disconnect("Log in again.");
    }

    @Override
    public void disconnected(boolean graceful) {}
  }
}
