package io.sgs.acceptance.kept;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.txn.Owner;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** The game of the kept worlds. It says what happens in its hall, and notes it in its diary. */
public final class Museum implements AppListener, Serializable {
  private int visits;

  @Override
  public void initialize(Properties settings) {
    AppContext.getDataManager().setBinding("diary", new ManagedSerializable<>(new ArrayList<>()));
    AppContext.getChannelManager().createChannel("hall", new Guide("guide"), Delivery.RELIABLE);
    AppContext.getChannelManager().createChannel("yard", null, Delivery.UNRELIABLE);
    Exhibits.store();
    var staff = List.of(Owner.SYSTEM_IDENTITY, new IdentityImpl("ann"));
    AppContext.getDataManager().setBinding("staff", new ManagedSerializable<>(staff));
  }

  @Override
  public void started(Properties settings) {
    if (settings.containsKey(Fair.OPEN_SETTING)) {
      new Fair().started(settings);
    }
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    if (session.getName().equals(Gallery.GUEST)) {
      return new Gallery().loggedIn(session);
    } else if (Fair.admits(session.getName())) {
      return new Fair().loggedIn(session);
    }
    hall().join(session);
    return new Visitor(AppContext.getDataManager().createReference(session), ++visits);
  }

  static Channel hall() {
    return AppContext.getChannelManager().getChannel("hall");
  }

  static void announce(String event) {
    diary().add(event);
    hall().send(UTF_8.encode(event));
  }

  @SuppressWarnings("unchecked")
  static List<String> diary() {
    return ((ManagedSerializable<List<String>>) AppContext.getDataManager().getBinding("diary"))
        .get();
  }

  record Visitor(ManagedReference<ClientSession> session, int number)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      session.get().send(UTF_8.encode("visitor " + number + " said " + UTF_8.decode(message)));
    }

    @Override
    public void disconnected(boolean graceful) {
      announce(session.get().getIdentity().getName() + (graceful ? " left" : " was cut off"));
    }

    @Override
    public void dropped() {
      Curator.dropped.release();
    }
  }

  record Guide(String name) implements ChannelListener, Serializable {
    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {
      channel.send(UTF_8.encode(name + " heard " + UTF_8.decode(message)));
    }
  }
}
