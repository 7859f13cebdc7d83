package io.sgs.client.simple;

import static io.sgs.client.simple.ScriptedServer.string;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimpleClientTest {
  private static final String LOGIN = "1005" + string("a") + string("b") + "05";
  private static final String ACCEPTED = "11" + "00".repeat(16);
  private static final String JOINED = "50" + string("room") + "0080";

  private ScriptedServer server;
  private RecordingPlayer player = new RecordingPlayer();

  @BeforeEach
  void start() throws IOException {
    server = new ScriptedServer();
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private static ByteBuffer bytes(int... values) {
    ByteBuffer buffer = ByteBuffer.allocate(values.length);
    Arrays.stream(values).forEach(value -> buffer.put((byte) value));
    return buffer.flip();
  }

  private void connect() throws Exception {
    player.client.login(server.address());
    assertThat(server.accept()).isEqualTo(LOGIN);
    player.expect("password");
  }

  private void logInAndJoin() throws Exception {
    connect();
    server.write(ACCEPTED, JOINED);
    player.expect("loggedIn", "joined room");
  }

  @Test
  void messagesGoBothWaysAndBuffersAreLeftAlone() throws Exception {
    logInAndJoin();
    ByteBuffer message = bytes(9, 1, 2).position(1).asReadOnlyBuffer();
    player.client.send(message);
    player.lastJoined.send(message);
    player.client.send(bytes());
    assertThat(message.position()).isEqualTo(1);
    assertThat(List.of(server.read(), server.read(), server.read()))
        .containsExactly("300102", "52000200800102", "30");

    server.write("30" + "78".repeat(65_534), "520002008079", "510080");
    player.expect("message " + "x".repeat(65_534), "room y", "left room");
    assertThat(player.lastMessage.isReadOnly()).isTrue();
    assertThatIllegalStateException().isThrownBy(() -> player.lastJoined.send(message));
  }

  @Test
  void forcedLogoutSendsWhatCameBeforeAndIsHeardBeforeTheNextLogin() throws Exception {
    logInAndJoin();
    player.client.send(bytes(1));
    player.client.logout(true);
    assertThat(player.client.isConnected()).isFalse();
    player.client.login(server.address());
    assertThat(List.of(server.read(), server.read())).containsExactly("3001", "end");
    player.expect("left room", "disconnected false The client closed the connection.", "password");
  }

  @Test
  void beforeTheAnswerSendsAreDroppedAndALogoutWaits() throws Exception {
    connect();
    assertThat(player.client.isConnected()).isTrue();
    player.client.send(bytes(1));
    player.client.logout(false);
    server.write(ACCEPTED);
    assertThat(server.read()).isEqualTo("40");
  }

  @Test
  void unreachableServerIsADisconnect() throws Exception {
    // A bound socket keeps its port from anyone else, and does not listen on it.
    try (Socket holder = new Socket()) {
      holder.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      Properties address = server.address();
      address.setProperty("port", Integer.toString(holder.getLocalPort()));
      player.client.login(address);
      assertThat(player.next())
          .startsWith("disconnected false Cannot connect to ")
          .contains(":" + holder.getLocalPort());
    }
    logInAndJoin();
  }

  @Test
  void lostLinkLeavesChannelsThenDisconnects() throws Exception {
    logInAndJoin();
    server.hangUp();
    player.expect("left room", "disconnected false The connection to the server was closed.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"99", "170001610000000100"})
  void brokenFrameEndsTheSession(String frame) throws Exception {
    logInAndJoin();
    server.write(frame, "3061");
    player.expect("left room");
    assertThat(player.next()).startsWith("disconnected false The server broke the protocol");
  }

  @Test
  void redirectLogsInElsewhereWithoutAskingAgain() throws Exception {
    try (ScriptedServer other = new ScriptedServer()) {
      connect();
      server.write("13" + other.addressHex());
      assertThat(other.accept()).isEqualTo(LOGIN);
      assertThat(server.read()).isEqualTo("end");
      other.write(ACCEPTED);
      player.expect("loggedIn");
    }
  }

  private void suspend() throws Exception {
    logInAndJoin();
    player.client.send(bytes(1));
    server.write("14");
    player.expect("reconnecting");
    assertThat(List.of(server.read(), server.read())).containsExactly("3001", "15");
    assertThatIllegalStateException().isThrownBy(() -> player.client.send(bytes(2)));
    assertThatIllegalStateException().isThrownBy(() -> player.lastJoined.send(bytes(2)));
  }

  @Test
  void suspendedSessionSendsNothingUntilResumed() throws Exception {
    suspend();
    server.write("16");
    player.expect("reconnected");
    player.client.send(bytes(3));
    assertThat(server.read()).isEqualTo("3003");
  }

  @Test
  void relocatedSessionKeepsItsChannels() throws Exception {
    try (ScriptedServer other = new ScriptedServer()) {
      suspend();
      server.write("17" + other.addressHex() + "cafe");
      server.hangUp();
      assertThat(other.accept()).isEqualTo("1805cafe");
      other.write("19beef");
      player.expect("reconnected");
      player.lastJoined.send(bytes(3));
      assertThat(other.read()).isEqualTo("520002008003");
    }
  }

  @Test
  void refusedRelocationEndsTheSession() throws Exception {
    suspend();
    server.write("17" + server.addressHex() + "cafe");
    server.accept();
    server.write("1a" + string("Too late"));
    player.expect("left room", "disconnected false Too late");
  }

  @Test
  void listenerThatThrowsKeepsItsSession() throws Exception {
    player =
        new RecordingPlayer() {
          @Override
          public void receivedMessage(ByteBuffer message) {
            super.receivedMessage(message);
            throw new AssertionError("Broken on purpose");
          }
        };
    logInAndJoin();
    server.write("3061", "3062");
    player.expect("message a", "message b");
  }

  @Test
  void missingChannelListenerEndsTheSessionByName() throws Exception {
    player =
        new RecordingPlayer() {
          @Override
          public ClientChannelListener joinedChannel(ClientChannel channel) {
            return null;
          }
        };
    connect();
    server.write(ACCEPTED, JOINED);
    player.expect("loggedIn");
    assertThat(player.next()).contains("disconnected false", "joinedChannel", "returned null");
  }

  @Test
  void sendsToAStalledServerAreRefusedAndNoAcceptedOneIsLost() throws Exception {
    logInAndJoin();
    AtomicInteger sent = new AtomicInteger();
    assertThatThrownBy(
            () -> {
              for (; sent.get() < 2000; sent.incrementAndGet()) {
                player.client.send(ByteBuffer.allocate(60_000).putInt(0, sent.get()));
              }
            })
        .isInstanceOf(IOException.class)
        .hasMessageContaining("limit is " + SendQueue.LIMIT_BYTES);
    for (int i = 0; i < sent.get(); i++) {
      assertThat(server.read()).startsWith("30%08x".formatted(i));
    }
    player.client.logout(false);
    assertThat(server.read()).isEqualTo("40");
  }

  @Test
  void misuseIsRefusedAtTheCall() throws Exception {
    SimpleClient client = player.client;
    assertThatIllegalStateException().isThrownBy(() -> client.send(bytes()));
    assertThatIllegalStateException().isThrownBy(() -> client.logout(true));
    for (String key : List.of("host", "port", "connectTimeout")) {
      Properties bad = server.address();
      bad.setProperty(key, key.equals("host") ? " " : key.equals("port") ? "65536" : "-1");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> client.login(bad))
          .withMessageContaining(key);
    }
    logInAndJoin();
    assertThatIllegalStateException().isThrownBy(() -> client.login(server.address()));
    assertThatIllegalArgumentException().isThrownBy(() -> client.send(ByteBuffer.allocate(65_535)));
  }

  @Test
  void manyClientsShareAFewDaemonThreads() throws Exception {
    Set<Thread> threads = new HashSet<>();
    for (int i = 0; i < 50; i++) {
      player = new RecordingPlayer();
      connect();
      threads.add(player.thread);
    }
    assertThat(threads).hasSizeLessThanOrEqualTo(4).allMatch(Thread::isDaemon);
  }
}
