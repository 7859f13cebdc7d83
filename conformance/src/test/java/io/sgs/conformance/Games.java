package io.sgs.conformance;

import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedReference;
import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.MapKind;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The real games against which transcripts are replayed. */
public final class Games {
  record Say(String text) implements Request<Integer> {}

  record Put(String map, String key, @Nullable Walker value) implements Request<Void> {}

  record Watch(List<String> maps) implements Request<Void> {}

  record Said(String text) {}

  record Walker(int x) implements Serializable {}

  private static final MapKind<Walker> ZONE = MapKind.of("zone", Walker.class);

  private Games() {}

  /** Sends each message back, except for three commands. */
  public static final class Echo implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties settings) {
      AppContext.getChannelManager().createChannel("room", null, Delivery.RELIABLE);
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return session.getName().equals("mallory")
          ? null
          : new Player(AppContext.getDataManager().createReference(session));
    }
  }

  private record Player(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      Channel room = AppContext.getChannelManager().getChannel("room");
      switch (StandardCharsets.ISO_8859_1.decode(message.duplicate()).toString()) {
        case "join" -> room.join(session.get());
        case "leave" -> room.leave(session.get());
        case "kick" -> session.get().disconnect("Bye\0é€😀");
        default -> session.get().send(message.slice(0, Math.min(message.remaining(), 65_524)));
      }
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  /** The API that adapters know. */
  public static class Records extends RecordGame {
    private static final long serialVersionUID = 1;

    @Override
    protected void declare(Api api) {
      api.event(Said.class);
      api.mirror(ZONE);
      api.answer(Say.class, Records::say);
      api.handle(Put.class, (session, put) -> put(put));
      api.handle(
          Watch.class,
          (session, watch) -> ZONE.switchTo(session, watch.maps.toArray(String[]::new)));
    }

    private static int say(ClientSession session, Say say) {
      if (say.text.isEmpty()) {
        throw new Refusal("silent", "Say something.");
      }
      Events.send(session, new Said(say.text));
      return say.text.length();
    }

    private static void put(Put put) {
      if (put.value == null) {
        ZONE.map(put.map).remove(put.key);
      } else {
        ZONE.map(put.map).put(put.key, put.value);
      }
    }
  }

  /** Turns away clients before version 5. */
  public static final class Versions extends Records {
    private static final long serialVersionUID = 1;

    @Override
    protected void declare(Api api) {
      super.declare(api);
      api.version(7, 5);
    }
  }

  /** Has nothing but accounts. */
  public static final class Club extends RecordGame {
    private static final long serialVersionUID = 1;

    @Override
    protected void declare(Api api) {
      api.include(Accounts.REQUESTS);
    }
  }
}
