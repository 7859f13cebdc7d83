package io.sgs.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.Delivery;
import io.sgs.auth.IdentityCredentials;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A client of a {@link TestWorld}. What it is told becomes lines: "accepted", "refused: why", the
 * text of a message, "joined name", "left name", "name: text", "logged out", "disconnected: why"
 * and "aborted".
 */
public final class TestLink extends LineLink {
  private final TestWorld world;
  private final Set<Delivery> deliveries;
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  private final Map<String, Long> channelIds = new ConcurrentHashMap<>();
  private volatile boolean paused;
  private SessionInput input;
  private boolean closed;
  private Runnable onEnd = () -> {};

  TestLink(TestWorld world, Executor executor, Set<Delivery> deliveries) {
    super(executor);
    this.world = world;
    this.deliveries = deliveries;
  }

  public static ByteBuffer bytes(String text) {
    return ByteBuffer.wrap(text.getBytes(UTF_8));
  }

  public static String text(ByteBuffer message) {
    return UTF_8.decode(message.duplicate()).toString();
  }

  void logIn(SessionGateway gateway, IdentityCredentials credentials) {
    executor.execute(() -> input = gateway.login(this, credentials));
  }

  /** Sends the messages as one burst. */
  public void send(String... messages) {
    act(() -> Arrays.stream(messages).forEach(text -> input.message(text.getBytes(UTF_8))));
  }

  public void sendOn(String channel, String text) {
    sendOn(channelId(channel), text);
  }

  public void sendOn(long channelId, String text) {
    act(() -> input.channelMessage(channelId, text.getBytes(UTF_8)));
  }

  public long channelId(String channel) {
    return channelIds.get(channel);
  }

  public void logout() {
    act(() -> input.logout());
  }

  public void drop() {
    act(this::close);
  }

  public void setWritable(boolean canTakeMore) {
    act(
        () -> {
          writable = canTakeMore;
          if (canTakeMore) {
            input.writable();
          }
        });
  }

  /** Runs once the client has heard its last line, before the server learns that it has gone. */
  public void onEnd(Runnable action) {
    onEnd = action;
  }

  public boolean isPaused() {
    return paused;
  }

  /** Takes all that has arrived. */
  public List<String> heard() {
    var lines = new ArrayList<String>();
    heard.drainTo(lines);
    return lines;
  }

  /** Waits for the next line. */
  public String next() {
    if (heard.isEmpty()) {
      world.await(() -> !heard.isEmpty());
    }
    return heard.remove();
  }

  private void act(Runnable action) {
    executor.execute(action);
    world.settle();
  }

  private void close() {
    if (!closed) {
      closed = true;
      input.closed();
    }
  }

  @Override
  void hear(String line, boolean reliable) {
    heard.add(line);
  }

  @Override
  void end(String line) {
    heard.add(line);
    onEnd.run();
    close();
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 40_000);
  }

  @Override
  public Set<Delivery> supportedDeliveries() {
    return deliveries;
  }

  @Override
  public void loginAccepted() {
    heard.add("accepted");
  }

  @Override
  public void joined(ChannelInfo channel) {
    channelIds.put(channel.name(), channel.id());
    super.joined(channel);
  }

  @Override
  public void disconnected(String reason) {
    end("disconnected: " + reason);
  }

  @Override
  public void pauseReading() {
    paused = true;
  }

  @Override
  public void resumeReading() {
    paused = false;
  }
}
