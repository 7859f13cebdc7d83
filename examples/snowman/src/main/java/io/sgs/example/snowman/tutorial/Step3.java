package io.sgs.example.snowman.tutorial;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.example.snowman.Messages;
import io.sgs.example.snowman.Point;
import io.sgs.example.snowman.ServerOnly;
import io.sgs.example.snowman.Team;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Objects and channels: everyone shares one valley, and is believed. */
public class Step3 implements AppListener, Serializable {
  @Override
  public void initialize(Properties props) {
    AppContext.getDataManager().setBinding("valley", new Valley());
    AppContext.getChannelManager().createChannel("valley", new ServerOnly(), Delivery.RELIABLE);
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    Walker walker = newWalker(session, ++valley().lastId);
    channel().send(walker.describe());
    channel().join(session);
    valley().walkers.add(AppContext.getDataManager().createReference(walker));

    session.send(Messages.newGame(walker.id));
    valley().walkers.forEach(each -> session.send(each.get().describe()));
    session.send(Messages.ready());
    return walker;
  }

  Walker newWalker(ClientSession session, int id) {
    return new Walker(session, id);
  }

  static Valley valley() {
    return (Valley) AppContext.getDataManager().getBinding("valley");
  }

  static Channel channel() {
    return AppContext.getChannelManager().getChannel("valley");
  }

  static final class Valley implements ManagedObject, Serializable {
    final List<ManagedReference<Walker>> walkers = new ArrayList<>();
    int lastId;
  }

  static class Walker extends Step2.Guest implements ManagedObject {
    final int id;
    Point destination;

    Walker(ClientSession session, int id) {
      super(session);
      this.id = id;
      this.destination = Team.of(id).spawn(1 + id % 5, 5);
    }

    ByteBuffer describe() {
      return Messages.addSnowman(id, destination, session.get().getName());
    }

    @Override
    void move(Point from, Point to) {
      destination = to;
      channel().send(Messages.moveMob(id, from, to));
    }

    @Override
    public void disconnected(boolean graceful) {
      channel().send(Messages.removeMob(id));
      valley().walkers.remove(AppContext.getDataManager().createReference(this));
      AppContext.getDataManager().removeObject(this);
    }
  }
}
