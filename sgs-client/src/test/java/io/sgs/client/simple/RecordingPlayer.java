package io.sgs.client.simple;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A client, and the callbacks it got. */
class RecordingPlayer implements SimpleClientListener, ClientChannelListener {
  final SimpleClient client = new SimpleClient(this);
  volatile ClientChannel lastJoined;
  volatile ByteBuffer lastMessage;
  volatile Thread thread;

  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();

  String next() throws InterruptedException {
    return events.poll(ScriptedServer.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
  }

  void expect(String... expected) throws InterruptedException {
    for (String event : expected) {
      assertThat(next()).isEqualTo(event);
    }
  }

  @Override
  public PasswordAuthentication getPasswordAuthentication() {
    thread = Thread.currentThread();
    events.add("password");
    return new PasswordAuthentication("a", new char[] {'b'});
  }

  @Override
  public void loggedIn() {
    events.add("loggedIn");
  }

  @Override
  public void loginFailed(String reason) {
    events.add("loginFailed " + reason);
  }

  @Override
  public ClientChannelListener joinedChannel(ClientChannel channel) {
    lastJoined = channel;
    events.add("joined " + channel.getName());
    return this;
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    lastMessage = message;
    events.add("message " + StandardCharsets.US_ASCII.decode(message.duplicate()));
  }

  @Override
  public void receivedMessage(ClientChannel channel, ByteBuffer message) {
    events.add(channel.getName() + " " + StandardCharsets.US_ASCII.decode(message));
  }

  @Override
  public void leftChannel(ClientChannel channel) {
    events.add("left " + channel.getName());
  }

  @Override
  public void reconnecting() {
    events.add("reconnecting");
  }

  @Override
  public void reconnected() {
    events.add("reconnected");
  }

  @Override
  public void disconnected(boolean graceful, String reason) {
    events.add("disconnected " + graceful + " " + reason);
  }
}
