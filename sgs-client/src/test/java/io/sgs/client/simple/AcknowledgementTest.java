package io.sgs.client.simple;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class AcknowledgementTest {
  @Test
  void aBusyClientAcknowledgesAfter128MessagesWithoutWaitingForItsTimer() throws Exception {
    var player = new RecordingPlayer();
    try (var server = new ScriptedServer()) {
      Properties properties = server.address();
      properties.setProperty("resume", "true");
      properties.setProperty("heartbeatMillis", "3600000");
      player.client.login(properties);
      server.accept();
      var frames = new ArrayList<String>();
      frames.add("1b0000ea60aa");
      for (int position = 1; position <= 130; position++) {
        frames.add("3000");
        frames.add("23%016x%016x".formatted(position, 0));
      }
      server.write(frames.toArray(String[]::new));

      assertThat(server.read()).isEqualTo("24%016x".formatted(128));
    } finally {
      player.client.logout(true);
    }
  }
}
