package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedReference;
import io.sgs.app.NameNotBoundException;
import java.nio.ByteBuffer;

/** Each request changes the player's stored hero, who has 20 items and 10 skills. */
public final class UpdateGame extends LoadGame {
  private static final long serialVersionUID = 1;

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    DataManager data = AppContext.getDataManager();
    String binding = "hero." + session.getName();
    Hero hero;
    try {
      hero = (Hero) data.getBinding(binding);
    } catch (NameNotBoundException e) {
      hero = new Hero(session.getName());
      data.setBinding(binding, hero);
    }
    return new Trainer(session, data.createReference(hero));
  }

  private static final class Trainer extends Visitor {
    private static final long serialVersionUID = 1;

    private final ManagedReference<Hero> hero;

    Trainer(ClientSession session, ManagedReference<Hero> hero) {
      super(session);
      this.hero = hero;
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      long experience = hero.getForUpdate().train();
      ByteBuffer reply = ByteBuffer.allocate(Long.BYTES + message.remaining());
      session().send(reply.putLong(experience).put(message).flip());
    }
  }
}
