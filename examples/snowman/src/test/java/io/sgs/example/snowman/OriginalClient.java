package io.sgs.example.snowman;

import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import java.io.IOException;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A TCP client that knows only the original game's messages. It takes a step and says a word. */
final class OriginalClient implements SimpleClientListener, ClientChannelListener {
  final List<String> heard = new CopyOnWriteArrayList<>();
  final CompletableFuture<String> outcome = new CompletableFuture<>();

  final CompletableFuture<Void> leftMatch = new CompletableFuture<>();

  private final String name;
  private final SimpleClient client = new SimpleClient(this);
  private final CompletableFuture<Void> login = new CompletableFuture<>();

  private OriginalClient(String name) {
    this.name = name;
  }

  static OriginalClient login(String name, int port) throws Exception {
    var address = new Properties();
    address.setProperty("host", "127.0.0.1");
    address.setProperty("port", Integer.toString(port));
    var player = new OriginalClient(name);
    player.client.login(address);
    player.login.get();
    return player;
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    String words = Wire.isOriginal(message) ? Wire.describe(message) : "unknown";
    heard.add(words);
    try {
      if (words.equals("READY")) {
        client.send(Wire.encode("READY"));
      } else if (words.equals("STARTGAME")) {
        client.send(Wire.encode("MOVEME", new Point(14, 48), new Point(12, 48)));
        client.send(Wire.encode("CHAT", "<i>from " + name + "</i>"));
      } else if (words.startsWith("ENDGAME")) {
        outcome.complete(words);
      }
    } catch (IOException failure) {
      outcome.completeExceptionally(failure);
    }
  }

  @Override
  public void receivedMessage(ClientChannel channel, ByteBuffer message) {
    receivedMessage(message);
  }

  @Override
  public PasswordAuthentication getPasswordAuthentication() {
    return new PasswordAuthentication(name, new char[0]);
  }

  @Override
  public void loggedIn() {
    login.complete(null);
  }

  @Override
  public void loginFailed(String reason) {
    disconnected(false, reason);
  }

  @Override
  public void disconnected(boolean graceful, String reason) {
    login.completeExceptionally(new IOException(reason));
    outcome.completeExceptionally(new IOException(reason));
  }

  @Override
  public ClientChannelListener joinedChannel(ClientChannel channel) {
    return this;
  }

  @Override
  public void leftChannel(ClientChannel channel) {
    leftMatch.complete(null);
  }

  @Override
  public void reconnecting() {}

  @Override
  public void reconnected() {}
}
