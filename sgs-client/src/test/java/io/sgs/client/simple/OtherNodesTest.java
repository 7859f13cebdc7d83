package io.sgs.client.simple;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Where a resumable client goes when its server fails, falls silent or sends it away. */
class OtherNodesTest {
  private static final String ZERO = "00".repeat(8);
  private static final String REQUEST = "2005" + ZERO + "00000000" + ZERO + "aa";
  private static final String RESUMED = "21" + ZERO + "aa";

  private final ScriptedServer named = new ScriptedServer();
  private final ScriptedServer second = new ScriptedServer();
  private final ScriptedServer third = new ScriptedServer();
  private final RecordingPlayer player = new RecordingPlayer();

  OtherNodesTest() throws IOException {}

  @AfterEach
  void close() throws IOException {
    if (player.client.isConnected()) {
      player.client.logout(true);
    }
    named.close();
    second.close();
    third.close();
  }

  private void logIn(int heartbeatMillis) throws Exception {
    Properties properties = named.address();
    properties.setProperty("resume", "true");
    properties.setProperty("heartbeatMillis", Integer.toString(heartbeatMillis));
    player.client.login(properties);
    named.accept();
    named.write("1b0000ea60aa", "26" + second.addressHex() + third.addressHex());
    player.expect("password", "loggedIn");
  }

  private static void failToAnswer(ScriptedServer server) throws IOException {
    assertThat(server.accept()).isEqualTo(REQUEST);
    server.hangUp();
  }

  private void resumeAt(ScriptedServer server) throws Exception {
    assertThat(server.accept()).isEqualTo(REQUEST);
    server.write(RESUMED);
    player.expect("reconnecting", "reconnected");
  }

  @Test
  void aLostLinkIsTriedAgainWhereItWasAndThenAtEachOtherNode() throws Exception {
    logIn(3_600_000);
    named.hangUp();
    failToAnswer(named);
    failToAnswer(second);
    resumeAt(third);

    third.hangUp();
    failToAnswer(third);
    failToAnswer(second);
    resumeAt(named);
  }

  @Test
  void aMoveGoesToTheNodesThatItNamesAndMayAnswerARequest() throws Exception {
    logIn(3_600_000);
    named.write("27" + third.addressHex());
    assertThat(third.accept()).isEqualTo(REQUEST);
    third.write("27" + second.addressHex());
    failToAnswer(named);
    failToAnswer(named);
    resumeAt(second);
  }

  @Test
  void aMoveThatNamesNoNodeLeadsBackToTheBalancer() throws Exception {
    logIn(3_600_000);
    named.write("27");
    resumeAt(named);
  }

  @Test
  void aSilentNodeIsTriedLast() throws Exception {
    logIn(200);
    resumeAt(second);
  }

  @Test
  void aPortThatCannotExistEndsTheSession() throws Exception {
    logIn(3_600_000);
    named.write("26" + ScriptedServer.string("localhost") + "00010000");
    assertThat(player.next()).startsWith("disconnected false").contains("no port 65536");
  }
}
