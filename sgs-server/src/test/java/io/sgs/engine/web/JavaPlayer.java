package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import io.sgs.engine.net.Events;
import java.io.IOException;
import java.io.StringReader;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/** The Java client, with its callbacks as events. */
public final class JavaPlayer implements SimpleClientListener, ClientChannelListener {
  public final Events events = new Events();
  public final SimpleClient client = new SimpleClient(this);
  public volatile ClientChannel channel;

  private final String name;

  /** Each of {@code more} is {@code key=value}. */
  public JavaPlayer(String name, int port, String... more) throws IOException {
    this.name = name;
    var properties = new Properties();
    properties.setProperty("host", "127.0.0.1");
    properties.setProperty("port", Integer.toString(port));
    properties.setProperty("connectTimeout", "30000");
    properties.load(new StringReader(String.join("\n", more)));
    client.login(properties);
  }

  /** Expects the login, then an echo of more than any one frame or record holds, then a logout. */
  public void playThrough() throws Exception {
    events.expect("loggedIn", "joined lobby");
    List<String> messages =
        IntStream.range(0, 8).mapToObj(i -> Integer.toString(i).repeat(65_524)).toList();
    for (String message : messages) {
      client.send(UTF_8.encode(message));
    }
    client.logout(false);
    for (String message : messages) {
      assertThat(events.next().equals("message " + message)).as("the echo").isTrue();
    }
    events.expect("disconnected true null");
  }

  @Override
  public PasswordAuthentication getPasswordAuthentication() {
    return new PasswordAuthentication(name, new char[0]);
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
    this.channel = channel;
    events.add("joined " + channel.getName());
    return this;
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    events.add("message " + UTF_8.decode(message));
  }

  @Override
  public void receivedMessage(ClientChannel channel, ByteBuffer message) {
    events.add(channel.getName() + " " + UTF_8.decode(message));
  }

  @Override
  public void leftChannel(ClientChannel channel) {}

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
