package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.testkit.Message;
import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped game, without robots. Each test also runs with every transaction done twice. */
@ParameterizedClass(name = "rerun = {0}")
@ValueSource(booleans = {false, true})
abstract class GameFixture {
  static final Path CONF = Path.of("../../conf/app.properties");
  static final Point RED_HOME = new Point(16, 53.3);
  static final Point BLUE_HOME = new Point(16, 10.7);

  @RegisterExtension final TestServer server = TestServer.of(CONF).set("numRobotsPerGame", "0");
  @Parameter boolean rerun;

  // Set by startDuel.
  Human red;
  Human blue;

  @BeforeEach
  void chooseMode() {
    if (rerun) {
      server.rerunningTransactions();
    }
  }

  void advance(long millis) {
    server.advance(Duration.ofMillis(millis));
  }

  /** Logs them in, in order, and waits until the lobby has looked for a full match. */
  List<Human> login(String... names) {
    var humans = new ArrayList<Human>();
    for (String name : names) {
      humans.add(new Human(server.login(name)));
      advance(1);
    }
    advance(100);
    return humans;
  }

  List<Human> startMatch(String... names) {
    List<Human> humans = login(names);
    humans.forEach(human -> human.send("READY"));
    humans.forEach(human -> assertThat(human.hear()).contains("all: STARTGAME"));
    return humans;
  }

  void startDuel() {
    List<Human> humans = startMatch("ann", "bob");
    red = humans.get(0);
    blue = humans.get(1);
  }

  /** A test's player, who knows where its snowman stands. */
  final class Human {
    final TestPlayer link;
    Point at;
    private String id;
    private boolean saidHello;

    Human(TestPlayer link) {
      this.link = link;
    }

    void send(String name, Object... fields) {
      saidHello |= name.equals("HELLO");
      link.send(Wire.encode(name, fields));
    }

    /** What has arrived since the last call. */
    List<String> hear() {
      var heard = new ArrayList<String>();
      for (Message message : link.takeMessages()) {
        String words = Wire.describe(message.bytes());
        assertThat(saidHello || Wire.isOriginal(message.bytes())).as("may get " + words).isTrue();
        heard.add(message.channel() == null ? words : "all: " + words);
        String[] word = words.split(" ", -1);
        if (word[0].equals("NEWGAME")) {
          id = word[1];
        } else if (word[0].matches("ADDMOB|RESPAWN") && word[1].equals(id)) {
          at = new Point(Double.parseDouble(word[2]), Double.parseDouble(word[3]));
        }
      }
      return heard;
    }

    void expect(String... messages) {
      assertThat(hear()).containsExactly(messages);
    }

    /** Takes as long as an unhurt snowman needs. */
    void walkTo(Point destination) {
      send("MOVEME", at, destination);
      advance((long) Math.ceil(at.distanceTo(destination) * 500));
      at = destination;
      hear();
    }

    void takeBlueFlag() {
      walkTo(BLUE_HOME);
      send("GETFLAG", 101, at);
    }

    void winForRed() {
      takeBlueFlag();
      walkTo(RED_HOME);
      send("SCORE", at);
    }

    void pelt(int targetId, int times) {
      for (int i = 0; i < times; i++) {
        send("ATTACK", targetId, at);
      }
    }
  }
}
