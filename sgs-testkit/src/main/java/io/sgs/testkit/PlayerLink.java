package io.sgs.testkit;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Delivery;
import io.sgs.auth.IdentityCredentials;
import io.sgs.engine.runtime.Signal;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what the engine tells one player. A service's thread may set that off as the test reads.
 */
final class PlayerLink implements ResumableLink {
  private final Executor executor;
  private final Signal roomClients;
  private final List<byte[]> roomPackets = new ArrayList<>();
  private final List<Message> messages = new ArrayList<>();
  private final Map<Long, String> channels = new LinkedHashMap<>();
  private @Nullable SessionInput input;
  private @Nullable String reason;
  private boolean accepted;
  private boolean closed;

  // Where a resumable session stands. There is no key once it is known to be over.
  private byte @Nullable [] key;
  private long position;
  private int receivedSince;
  private long handled;

  PlayerLink(Executor executor, Signal roomClients) {
    this.roomClients = roomClients;
    this.executor = executor;
  }

  void logIn(SessionGateway gateway, IdentityCredentials credentials, boolean resumable) {
    attach(
        resumable ? gateway.loginResumable(this, credentials) : gateway.login(this, credentials));
  }

  /** Goes on from where {@code lost} stopped. */
  void resume(SessionGateway gateway, PlayerLink lost) {
    messages.addAll(lost.takeMessages());
    channels.putAll(lost.channels());
    key = requireNonNull(lost.key);
    position = lost.position;
    receivedSince = lost.receivedSince;
    attach(gateway.resume(this, new ResumeRequest(key, position, receivedSince, lost.handled)));
  }

  private void attach(SessionInput given) {
    input = given;
    if (closed) {
      given.closed();
    }
  }

  synchronized boolean canResume() {
    return closed && key != null;
  }

  synchronized long handled() {
    return handled;
  }

  SessionInput input() {
    return requireNonNull(input);
  }

  synchronized List<Message> takeMessages() {
    List<Message> taken = List.copyOf(messages);
    messages.clear();
    return taken;
  }

  /** Returns messages that were taken to the front of the queue. */
  synchronized void putBack(List<Message> taken) {
    messages.addAll(0, taken);
  }

  /** The names by id, in the order joined. Several channels can have one name. */
  synchronized Map<Long, String> channels() {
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
    if (key == null) {
      channels.clear();
    }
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
  public synchronized void accepted(byte[] firstKey, Duration grace) {
    resumed(firstKey, 0);
  }

  @Override
  public synchronized void resumed(byte[] nextKey, long handledCount) {
    accepted = true;
    key = nextKey;
    handled = handledCount;
  }

  @Override
  public synchronized void progress(long reached, long handledCount) {
    position = reached;
    receivedSince = 0;
    handled = handledCount;
    executor.execute(() -> ((ResumableInput) input()).acknowledge(reached));
  }

  @Override
  public synchronized void ended(String why) {
    key = null;
    close(why);
  }

  private void count(Delivery delivery) {
    if (delivery.supportsDelivery(Delivery.UNORDERED_RELIABLE)) {
      receivedSince++;
    }
  }

  @Override
  public void loginRefused(String why) {
    close(why);
  }

  @Override
  public synchronized void message(byte[] payload, Delivery delivery) {
    count(delivery);
    messages.add(new Message(null, payload));
  }

  @Override
  public synchronized void joined(ChannelInfo channel) {
    receivedSince++;
    channels.put(channel.id(), channel.name());
  }

  @Override
  public synchronized void left(ChannelInfo channel) {
    receivedSince++;
    channels.remove(channel.id());
  }

  @Override
  public synchronized void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery) {
    count(delivery);
    messages.add(new Message(channel.name(), payload));
  }

  @Override
  public synchronized void roomPacket(byte[] packet) {
    roomPackets.add(packet);
    roomClients.wake();
  }

  synchronized List<byte[]> takeRoomPackets() {
    List<byte[]> taken = List.copyOf(roomPackets);
    roomPackets.clear();
    return taken;
  }

  @Override
  public synchronized void loggedOut() {
    key = null;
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
