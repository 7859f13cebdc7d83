package io.sgs.example.snowman;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import java.io.IOException;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * A real client that describes what it hears in words. It shares no code with the game's encoder.
 */
final class TestPlayer implements SimpleClientListener, ClientChannelListener {
  private static final Map<Integer, String> LAYOUTS =
      Map.of(
          4,
          "NEWGAME is",
          5,
          "STARTGAME ",
          7,
          "ADDMOB iffiis",
          8,
          "REMOVEMOB i",
          9,
          "MOVEMOB iffff",
          10,
          "STOPMOB iff",
          14,
          "READY ",
          15,
          "CHAT is");

  private final String name;
  private final SimpleClient client = new SimpleClient(this);
  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
  private volatile ClientChannel channel;

  TestPlayer(String name) {
    this.name = name;
  }

  void login(int port) throws IOException, InterruptedException {
    var address = new Properties();
    address.setProperty("host", "127.0.0.1");
    address.setProperty("port", Integer.toString(port));
    client.login(address);
    expect("logged in");
  }

  void logout() throws InterruptedException {
    client.logout(false);
    skipTo("disconnected");
  }

  void drop() {
    client.logout(true);
  }

  void send(int... bytes) throws IOException {
    var message = ByteBuffer.allocate(bytes.length);
    Arrays.stream(bytes).forEach(value -> message.put((byte) value));
    client.send(message.flip());
  }

  void sendOnChannel(int opcode) throws IOException {
    channel.send(ByteBuffer.wrap(new byte[] {(byte) opcode}));
  }

  void ready() throws IOException {
    send(14);
  }

  void move(float x, float y, float toX, float toY) throws IOException {
    client.send(
        ByteBuffer.allocate(17)
            .put((byte) 0)
            .putFloat(x)
            .putFloat(y)
            .putFloat(toX)
            .putFloat(toY)
            .flip());
  }

  void chat(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    client.send(
        ByteBuffer.allocate(5 + bytes.length)
            .put((byte) 15)
            .putInt(bytes.length)
            .put(bytes)
            .flip());
  }

  void expect(String... expected) throws InterruptedException {
    for (String event : expected) {
      assertThat(next()).isEqualTo(event);
    }
  }

  void skipTo(String expected) throws InterruptedException {
    while (!next().equals(expected)) {}
  }

  String next() throws InterruptedException {
    String event = events.poll(30, TimeUnit.SECONDS);
    assertThat(event).as("the next event of " + name).isNotNull();
    return event;
  }

  private static String describe(ByteBuffer message) {
    String[] layout = LAYOUTS.get((int) message.get()).split(" ", -1);
    var text = new StringBuilder(layout[0]);
    for (char field : layout[1].toCharArray()) {
      text.append(' ');
      if (field == 'i') {
        text.append(message.getInt());
      } else if (field == 'f') {
        text.append(String.format(Locale.ROOT, "%.1f", message.getFloat()));
      } else {
        byte[] bytes = new byte[message.getInt()];
        message.get(bytes);
        text.append(new String(bytes, UTF_8));
      }
    }
    return message.hasRemaining() ? text + " and more" : text.toString();
  }

  @Override
  public PasswordAuthentication getPasswordAuthentication() {
    return new PasswordAuthentication(name, new char[0]);
  }

  @Override
  public void loggedIn() {
    events.add("logged in");
  }

  @Override
  public void loginFailed(String reason) {
    events.add("refused: " + reason);
  }

  @Override
  public ClientChannelListener joinedChannel(ClientChannel joined) {
    channel = joined;
    events.add("joined " + joined.getName());
    return this;
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    events.add(describe(message));
  }

  @Override
  public void receivedMessage(ClientChannel from, ByteBuffer message) {
    events.add("all: " + describe(message));
  }

  @Override
  public void leftChannel(ClientChannel left) {
    events.add("left");
  }

  @Override
  public void reconnecting() {}

  @Override
  public void reconnected() {}

  @Override
  public void disconnected(boolean graceful, String reason) {
    events.add("disconnected");
  }
}
