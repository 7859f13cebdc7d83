package io.sgs.testkit.rooms;

import io.sgs.rooms.client.EntityView;
import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server of {@link YardGame}, on which each transaction runs twice. */
abstract class YardFixture {
  static final Duration TICK = Duration.ofMillis(50);
  static final Yard.Input EAST = new Yard.Input(1, false);
  static final Yard.Input TAKE = new Yard.Input(0, true);

  @RegisterExtension
  final TestServer server = TestServer.of(YardGame.class).rerunningTransactions();

  /** Logs in, and waits until the player sees the room. */
  TestPlayer enter(String name) {
    TestPlayer player = server.loginResumable(name);
    player.play(EAST, 0);
    return player;
  }

  /** Sends an order, and runs the tick that carries it out. */
  void order(Yard.Order order) {
    server.run(() -> YardGame.yard().send(order));
    server.advance(TICK);
  }

  List<String> journal() {
    return server.binding("journal", YardGame.Journal.class).lines;
  }

  EntityView<Yard.Walker> walkers(TestPlayer player) {
    return view(player, Yard.Walker.class);
  }

  <E> EntityView<E> view(TestPlayer player, Class<E> type) {
    return player.room().entities(type);
  }

  Yard.Walker seenBy(TestPlayer player, String name) {
    return walkers(player).stream()
        .filter(walker -> walker.name.equals(name))
        .findFirst()
        .orElse(null);
  }
}
