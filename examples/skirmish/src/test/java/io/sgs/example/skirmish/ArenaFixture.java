package io.sgs.example.skirmish;

import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sgs.records.Request;
import io.sgs.records.RequestFailedException;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server on the test kit, and ways to set a scene in it. */
abstract class ArenaFixture {
  static final Duration TICK = Duration.ofMillis(50);

  /** Long enough for the queue to consider a newcomer, and for their room to start. */
  static final Duration TURN = Duration.ofMillis(200);

  static final Input STILL = new Input(0, 0, 0, false);

  @RegisterExtension
  final TestServer server =
      TestServer.of(SkirmishGame.class)
          .set("sgs.app.authenticators", "accounts")
          .set("queueSeconds", "0")
          .rerunningTransactions();

  /** A view is empty until the update after it is first asked for, so this asks for them all. */
  TestPlayer login(String name) {
    TestPlayer player = server.loginResumable(name);
    List.of(Fighter.class, Monster.class, Loot.class).forEach(player.room()::entities);
    return player;
  }

  /** Logs in, and takes the seat that the queue gives. */
  TestPlayer play(String name) {
    TestPlayer player = login(name);
    player.request(new Doubles.Play());
    player.play(STILL, 1);
    return player;
  }

  /** Opens a match of a minute that has only the monsters that the scene adds. */
  RoomHandle openEmpty(Consumer<Arena> scene) {
    return server.call(
        () -> {
          var arena = new Arena(60, 0);
          scene.accept(arena);
          RoomHandle match = Rooms.open(arena);
          match.setListener(new MatchListener());
          return match;
        });
  }

  /** Seats players on the two teams in turn, starting with orange. */
  TestPlayer seat(RoomHandle match, String name) {
    TestPlayer player = login(name);
    server.run(
        () -> match.seat(name, new Arena.Entrant(name, Arena.ORANGE + match.players().size() % 2)));
    player.play(STILL, 2);
    return player;
  }

  static void addMonster(Arena arena, Monster.Species species, float x, float y) {
    Monster monster = arena.monsters.add(new Monster());
    monster.species = species;
    monster.health = species.hits;
    monster.x = x;
    monster.y = y;
  }

  static Fighter fighterOf(TestPlayer player) {
    return player.room().entities(Fighter.class).mine();
  }

  /** Returns a fighter as a player sees it, or null. */
  static Fighter seenBy(TestPlayer player, String name) {
    return player.room().entities(Fighter.class).stream()
        .filter(fighter -> fighter.name.equals(name))
        .findAny()
        .orElse(null);
  }

  static Arena.Score score(TestPlayer player) {
    return player.room().state(Arena.Score.class);
  }

  static Map<String, Item> bag(TestPlayer player) {
    return player.mirror(Bags.BAGS).entries();
  }

  static Profile profile(TestPlayer player) {
    return player.mirror(Profile.PROFILES).get(Profile.KEY);
  }

  /** Runs a back-office request that must be refused, and returns the code. */
  String backOfficeRefusalOf(Request<?> request) {
    return assertThrows(RequestFailedException.class, () -> server.backOffice(request)).code();
  }

  static Input fireAt(TestPlayer player, Body target) {
    return new Input(0, 0, fighterOf(player).angleTo(target), true);
  }

  /** Walks in a straight line, and stops. */
  static void walk(TestPlayer player, float x, float y) {
    float dx = x - fighterOf(player).x;
    float dy = y - fighterOf(player).y;
    float stride = Fighter.SPEED / Arena.TICKS_PER_SECOND;
    int ticks = 1 + (int) (Math.hypot(dx, dy) / stride);
    player.play(new Input(dx / ticks / stride, dy / ticks / stride, 0, false), ticks);
    player.play(STILL, 3);
  }
}
