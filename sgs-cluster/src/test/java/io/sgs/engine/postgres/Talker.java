package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.web.JavaPlayer;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A resumable player who keeps numbered lines going to the game and the lobby, and checks that no
 * one's skip or repeat. deploy.test.js does the same with the browser client.
 */
final class Talker {
  private static final int IN_FLIGHT = 3;

  final JavaPlayer player;
  private final String name;
  private final Map<String, Integer> lastHeard = new HashMap<>();
  private int sent;
  private int echoed;
  int resumes;

  Talker(String name, int port, String transport) throws Exception {
    this.name = name;
    player = new JavaPlayer(name, port, "resume=true", "transport=" + transport);
    player.events.expect("loggedIn", "joined lobby");
    while (sent < IN_FLIGHT) {
      talk();
    }
  }

  private void talk() throws IOException {
    sent++;
    player.client.send(UTF_8.encode(Integer.toString(sent)));
    say(name + " " + sent);
  }

  void say(String text) throws IOException {
    player.channel.send(UTF_8.encode(text));
  }

  int lastHeardFrom(String talker) {
    return lastHeard.getOrDefault(talker, 0);
  }

  /** Checks what has come, and answers each of its own lines with the next. */
  void keepUp() throws IOException {
    for (String event : player.events.drain()) {
      if (hear(event)) {
        talk();
      }
    }
  }

  /** Checks all that is still on its way, and logs out. */
  void finish() throws InterruptedException {
    player.client.logout(false);
    String event = player.events.next();
    while (!"disconnected true null".equals(event)) {
      hear(event);
      event = player.events.next();
    }
    assertThat(List.of(echoed, lastHeardFrom(name))).containsOnly(sent);
  }

  /** Returns whether it was one of its own lines in the lobby. */
  private boolean hear(String event) {
    assertThat(event).as("what %s heard", name).matches("(reconnect|message|lobby).*");
    String[] words = event.split(" ", -1);
    if (words[0].equals("reconnected")) {
      resumes++;
    } else if (words[0].equals("message")) {
      assertThat(Integer.parseInt(words[1])).as("the echo to %s", name).isEqualTo(++echoed);
    } else if (words.length == 3) {
      int number = Integer.parseInt(words[2]);
      Integer before = lastHeard.put(words[1], number);
      if (before != null) {
        assertThat(number).as("what %s heard from %s", name, words[1]).isEqualTo(before + 1);
      }
      return words[1].equals(name);
    }
    return false;
  }
}
