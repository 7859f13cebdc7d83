package io.sgs.testkit.matchmaking;

import io.sgs.matchmaking.LeftQueue;
import io.sgs.matchmaking.LeftQueueReason;
import io.sgs.matchmaking.PartyRequests.CreateParty;
import io.sgs.matchmaking.PartyRequests.JoinParty;
import io.sgs.matchmaking.PartyRequests.SetReady;
import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server of {@link Hall}, on which each transaction runs twice. */
abstract class HallFixture {
  /** Long enough for a newcomer to be matched. */
  static final Duration MOMENT = Duration.ofMillis(100);

  @RegisterExtension final TestServer server = TestServer.of(Hall.class).rerunningTransactions();

  TestPlayer waiting(String name, String queue, int rating) {
    TestPlayer player = server.loginResumable(name);
    player.request(new Hall.Play(queue, rating));
    return player;
  }

  /** Logs in a party whose members are ready. Its leader comes first. */
  List<TestPlayer> party(String... names) {
    List<TestPlayer> members = Stream.of(names).map(server::loginResumable).toList();
    String code = members.get(0).request(new CreateParty());
    for (TestPlayer member : members.subList(1, names.length)) {
      member.request(new JoinParty(code));
      member.request(new SetReady(true));
    }
    return members;
  }

  /** Each match so far, as its teams in a fixed order. */
  List<String> matchesAfter(Duration wait) {
    server.advance(wait);
    return server.call(Hall::journal).matches.stream()
        .map(match -> match.teams().stream().map(Object::toString).sorted().toList())
        .map(teams -> String.join(" v ", teams))
        .toList();
  }

  static List<LeftQueueReason> reasonsOf(TestPlayer player) {
    return player.takeEvents(LeftQueue.class).stream().map(LeftQueue::reason).toList();
  }
}
