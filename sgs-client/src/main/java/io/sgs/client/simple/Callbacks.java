package io.sgs.client.simple;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.sgs.client.ClientChannelListener;
import io.sgs.wire.Frames;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls a session's listener, and those of its channels. A call whose answer is needed passes a
 * failure on, and the others log it. Buffers are borrowed. Loop only.
 */
final class Callbacks {
  private static final Logger log = LoggerFactory.getLogger(SimpleClient.class);

  private record Membership(JoinedChannel channel, ClientChannelListener listener) {}

  private final SimpleClientListener listener;
  private final SendQueue sends;
  private final Map<Long, Membership> channels = new LinkedHashMap<>(2);

  Callbacks(SimpleClientListener listener, SendQueue sends) {
    this.listener = listener;
    this.sends = sends;
  }

  PasswordAuthentication credentials() {
    return requireNonNull(listener.getPasswordAuthentication(), "It returned null.");
  }

  void loggedIn() {
    tell(listener::loggedIn);
  }

  void loginFailed(String reason) {
    tell(() -> listener.loginFailed(reason));
  }

  void reconnecting() {
    tell(listener::reconnecting);
  }

  void reconnected() {
    tell(listener::reconnected);
  }

  void loggedOut() {
    tell(() -> listener.disconnected(true, null));
  }

  void disconnected(String reason) {
    tell(() -> listener.disconnected(false, reason));
  }

  void message(ByteBuf payload) {
    ByteBuffer message = readPayload(payload);
    tell(() -> listener.receivedMessage(message));
  }

  void joined(String name, long id) {
    if (!channels.containsKey(id)) {
      JoinedChannel channel = new JoinedChannel(sends, id, name);
      ClientChannelListener heard = listener.joinedChannel(channel);
      channels.put(id, new Membership(channel, requireNonNull(heard, "It returned null.")));
    }
  }

  void channelMessage(long id, ByteBuf payload) {
    Membership member = channels.get(id);
    if (member != null) {
      ByteBuffer message = readPayload(payload);
      tell(() -> member.listener.receivedMessage(member.channel, message));
    }
  }

  void left(long id) {
    leave(channels.remove(id));
  }

  void leftAll() {
    channels.values().forEach(Callbacks::leave);
    channels.clear();
  }

  private static void leave(@Nullable Membership member) {
    if (member != null) {
      member.channel.leave();
      tell(() -> member.listener.leftChannel(member.channel));
    }
  }

  /** A listener that throws must not take the session, or others on its thread, with it. */
  private static void tell(Runnable callback) {
    try {
      callback.run();
    } catch (Throwable e) {
      log.warn("A client's listener failed.", e);
    }
  }

  private static ByteBuffer readPayload(ByteBuf body) {
    return ByteBuffer.wrap(Frames.readRest(body)).asReadOnlyBuffer();
  }
}
