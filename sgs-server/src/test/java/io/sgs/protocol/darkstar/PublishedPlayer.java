package io.sgs.protocol.darkstar;

import com.sun.sgs.client.ClientChannel;
import com.sun.sgs.client.ClientChannelListener;
import com.sun.sgs.client.simple.SimpleClient;
import com.sun.sgs.client.simple.SimpleClientListener;
import io.sgs.engine.net.Events;
import io.sgs.engine.net.FakeSession;
import java.io.IOException;
import java.net.InetAddress;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Properties;

/** Drives Darkstar's published client, and records its callbacks. */
public final class PublishedPlayer implements SimpleClientListener, ClientChannelListener {
  public final Events events = new Events();

  private final SimpleClient client = new SimpleClient(this);
  private volatile PasswordAuthentication credentials;
  private volatile ClientChannel lastJoined;

  public void login(int port, String name, String password) throws IOException {
    credentials = new PasswordAuthentication(name, password.toCharArray());
    Properties properties = new Properties();
    properties.setProperty("host", InetAddress.getLoopbackAddress().getHostAddress());
    properties.setProperty("port", Integer.toString(port));
    client.login(properties);
  }

  public void send(String text) throws IOException {
    client.send(ByteBuffer.wrap(FakeSession.bytes(text)));
  }

  public void sendToChannel(String text) throws IOException {
    lastJoined.send(ByteBuffer.wrap(FakeSession.bytes(text)));
  }

  public void logout() {
    client.logout(false);
  }

  @Override
  public PasswordAuthentication getPasswordAuthentication() {
    return credentials;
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
    events.add("message " + StandardCharsets.ISO_8859_1.decode(message));
  }

  @Override
  public void receivedMessage(ClientChannel channel, ByteBuffer message) {
    events.add(channel.getName() + " " + StandardCharsets.ISO_8859_1.decode(message));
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
    events.add("disconnected " + graceful);
  }
}
