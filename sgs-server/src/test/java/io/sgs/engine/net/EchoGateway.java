package io.sgs.engine.net;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Delivery;
import io.sgs.auth.IdentityCredentials;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Accepts all but the password "wrong", and echoes messages. The messages "join" and "leave" move
 * the player in and out of one channel, and "kick" ends the session.
 */
public final class EchoGateway implements SessionGateway {
  public static final ChannelInfo ROOM = new ChannelInfo(128, "room");

  private final BlockingQueue<FakeSession> sessions = new LinkedBlockingQueue<>();

  @Override
  public SessionInput login(SessionLink link, IdentityCredentials credentials) {
    FakeSession session = new Echo(link, credentials);
    boolean wrong = new String(session.credentials.getPassword()).equals("wrong");
    session.later(wrong ? to -> to.loginRefused("Wrong password") : SessionLink::loginAccepted);
    sessions.add(session);
    return session;
  }

  public FakeSession nextSession() throws InterruptedException {
    return requireNonNull(sessions.poll(Events.PATIENCE_SECONDS, TimeUnit.SECONDS), "no login");
  }

  private static final class Echo extends FakeSession {
    Echo(SessionLink link, IdentityCredentials credentials) {
      super(link, credentials);
    }

    @Override
    public void message(byte[] payload) {
      super.message(payload);
      switch (text(payload)) {
        case "join" -> later(to -> to.joined(ROOM));
        case "leave" -> later(to -> to.left(ROOM));
        case "kick" -> later(to -> to.disconnected("Kicked"));
        default -> later(to -> to.message(payload, Delivery.RELIABLE));
      }
    }

    @Override
    public void channelMessage(long channelId, byte[] payload) {
      super.channelMessage(channelId, payload);
      later(to -> to.channelMessage(ROOM, payload, Delivery.RELIABLE));
    }

    @Override
    public void logout() {
      super.logout();
      later(SessionLink::loggedOut);
    }
  }
}
