package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.CallHandler;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.server.SgsServer;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Properties;

/** A whole server with a web port, and a game that shows what reaches it. */
public final class LobbyServer {
  public static final String TOKEN = "0123456789abcdef0123";

  /**
   * Puts all but "banned" in one channel, and echoes all but "kick", "leave" and "name". A player
   * whose name begins with "at:" is told its address.
   */
  public static final class Lobby implements AppListener, CallHandler, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties properties) {
      AppContext.getChannelManager().createChannel("lobby", null, Delivery.RELIABLE);
      AppContext.getDataManager().setBinding("coins", new ManagedSerializable<>(0));
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      if (session.getName().equals("banned")) {
        return null;
      }
      if (session.getName().startsWith("at:")) {
        session.send(UTF_8.encode(session.getRemoteAddress().getHostString()));
      }
      AppContext.getChannelManager().getChannel("lobby").join(session);
      return new Echo(AppContext.getDataManager().createReference(session));
    }

    /** Each name but "nothing" adds a coin, or tries to. */
    @Override
    @SuppressWarnings("unchecked")
    public ByteBuffer handleCall(String name, ByteBuffer body) {
      if (name.equals("nothing")) {
        return null;
      }
      var coins = (ManagedSerializable<Integer>) AppContext.getDataManager().getBinding("coins");
      coins.set(coins.get() + 1);
      return switch (name) {
        case "refuse" -> throw new IllegalArgumentException("No such item.");
        case "crash" -> throw new IllegalStateException("Broken");
        default -> UTF_8.encode(name + " " + UTF_8.decode(body) + " " + coins.get());
      };
    }
  }

  private record Echo(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      switch (message.remaining() > 5 ? "" : UTF_8.decode(message.duplicate()).toString()) {
        case "kick" -> AppContext.getDataManager().removeObject(session.get());
        case "leave" -> AppContext.getChannelManager().getChannel("lobby").leave(session.get());
        case "name" -> session.get().send(UTF_8.encode(session.get().getName()));
        default -> session.get().send(message);
      }
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  private LobbyServer() {}

  /** Each of {@code more} is {@code key=value}. */
  public static SgsServer start(Path folder, String... more) {
    return SgsServer.start(settings(folder, more));
  }

  static Properties settings(Path folder, String... more) {
    var settings = new Properties();
    settings.setProperty("sgs.app.name", "lobby");
    settings.setProperty("sgs.app.listener", Lobby.class.getName());
    settings.setProperty("sgs.app.root", folder.resolve("data").toString());
    settings.setProperty("sgs.task.timeout", "30 s");
    settings.setProperty("sgs.net.address", "127.0.0.1");
    settings.setProperty("sgs.net.port", "0");
    settings.setProperty("sgs.net.threads", "2");
    settings.setProperty("sgs.web.port", "0");
    settings.setProperty("sgs.web.token", TOKEN);
    for (String setting : more) {
      String[] parts = setting.split("=", 2);
      settings.setProperty(parts[0], parts[1]);
    }
    return settings;
  }
}
