package io.sgs.testkit;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Delivery;
import io.sgs.auth.IdentityCredentials;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what the engine tells one player. A service's thread may set that off as the test reads.
 */
final class PlayerLink implements SessionLink {
  private final Executor executor;
  private final List<Message> messages = new ArrayList<>();
  private final Map<String, Long> channels = new LinkedHashMap<>();
  private @Nullable SessionInput input;
  private @Nullable String reason;
  private boolean accepted;
  private boolean closed;

  PlayerLink(Executor executor) {
    this.executor = executor;
  }

  void logIn(SessionGateway gateway, IdentityCredentials credentials) {
    input = gateway.login(this, credentials);
    if (closed) {
      input.closed();
    }
  }

  SessionInput input() {
    return requireNonNull(input);
  }

  synchronized List<Message> takeMessages() {
    List<Message> taken = List.copyOf(messages);
    messages.clear();
    return taken;
  }

  synchronized Map<String, Long> channels() {
    return new LinkedHashMap<>(channels);
  }

  synchronized boolean isConnected() {
    return accepted && !closed;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  synchronized @Nullable String reason() {
    return reason;
  }

  /** Ends the link without telling the engine, which is gone. */
  synchronized void cutOff() {
    closed = true;
    channels.clear();
  }

  private synchronized void close(@Nullable String why) {
    if (!closed) {
      reason = why;
      cutOff();
      if (input != null) {
        input.closed();
      }
    }
  }

  @Override
  public Executor executor() {
    return executor;
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 40_000);
  }

  @Override
  public synchronized void loginAccepted() {
    accepted = true;
  }

  @Override
  public void loginRefused(String why) {
    close(why);
  }

  @Override
  public synchronized void message(byte[] payload, Delivery delivery) {
    messages.add(new Message(null, payload));
  }

  @Override
  public synchronized void joined(ChannelInfo channel) {
    channels.put(channel.name(), channel.id());
  }

  @Override
  public synchronized void left(ChannelInfo channel) {
    channels.remove(channel.name(), channel.id());
  }

  @Override
  public synchronized void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery) {
    messages.add(new Message(channel.name(), payload));
  }

  @Override
  public void loggedOut() {
    close(null);
  }

  @Override
  public void disconnected(@Nullable String why) {
    close(why);
  }

  @Override
  public void abort() {
    close(null);
  }

  @Override
  public void flush() {}

  @Override
  public boolean isWritable() {
    return true;
  }

  @Override
  public long unsentBytes() {
    return 0;
  }

  /** A player sends one message at a time, so there is nothing to hold back. */
  @Override
  public void pauseReading() {}

  @Override
  public void resumeReading() {}
}
