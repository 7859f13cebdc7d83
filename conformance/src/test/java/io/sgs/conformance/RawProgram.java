package io.sgs.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import io.sgs.conformance.JavaAdapter.Reporter;
import java.io.IOException;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** The layers "raw" and "rooms" on {@link SimpleClient}. */
final class RawProgram implements JavaAdapter.Program, SimpleClientListener, ClientChannelListener {
  private final SimpleClient client = new SimpleClient(this);
  private final Map<String, ClientChannel> channels = new ConcurrentHashMap<>();
  private final Properties server;
  private final Reporter out;
  private final RoomProgram room;
  private volatile PasswordAuthentication credentials;
  private volatile boolean accepted;

  RawProgram(Properties server, boolean withRoom, Reporter out) {
    this.server = server;
    this.out = out;
    this.room = withRoom ? new RoomProgram(client) : null;
  }

  @Override
  public void run(String command, JsonNode arguments) throws IOException {
    String first = arguments.path(1).asText();
    String second = arguments.path(2).asText();
    switch (command) {
      case "login" -> {
        credentials = new PasswordAuthentication(first, second.toCharArray());
        accepted = false;
        client.login(server);
      }
      case "logout" -> client.logout(false);
      case "send" -> client.send(ISO_8859_1.encode(first));
      case "sendUnreliable" -> client.sendUnreliable(ISO_8859_1.encode(first));
      case "sendOn" -> channels.get(first).send(ISO_8859_1.encode(second));
      case "sendUnreliableOn" -> channels.get(first).sendUnreliable(ISO_8859_1.encode(second));
      case "look" -> out.tell("room", room.look());
      case "input" -> room.input(arguments.get(1));
      default -> throw new AssertionError("There is no command " + command);
    }
  }

  @Override
  public void stop() {
    try {
      client.logout(true);
    } catch (IllegalStateException notConnected) {
      // There is no session to end.
    }
  }

  @Override
  public PasswordAuthentication getPasswordAuthentication() {
    return credentials;
  }

  @Override
  public void loggedIn() {
    accepted = true;
    out.tell("loggedIn");
  }

  @Override
  public void loginFailed(String reason) {
    out.tell("loginFailed", reason);
  }

  /** Darkstar's API reports a login that got no answer as a disconnect. */
  @Override
  public void disconnected(boolean graceful, String reason) {
    if (accepted) {
      out.tell("disconnected", graceful, reason);
    } else {
      loginFailed(reason);
    }
  }

  @Override
  public void reconnecting() {
    out.tell("reconnecting");
  }

  @Override
  public void reconnected() {
    out.tell("reconnected");
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    out.tell("message", ISO_8859_1.decode(message).toString());
  }

  @Override
  public void receivedMessage(ClientChannel channel, ByteBuffer message) {
    out.tell("channelMessage", channel.getName(), ISO_8859_1.decode(message).toString());
  }

  @Override
  public ClientChannelListener joinedChannel(ClientChannel channel) {
    channels.put(channel.getName(), channel);
    out.tell("joined", channel.getName());
    return this;
  }

  @Override
  public void leftChannel(ClientChannel channel) {
    out.tell("left", channel.getName());
  }
}
