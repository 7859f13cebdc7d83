package io.sgs.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.SlowReadStore;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.testing.Warnings;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class StoreOutageTest {
  @Test
  void anOutageIsLoggedOnceInTenSeconds() {

    var store = new InMemoryStore();
    try (var warnings = new Warnings(BatchWriter.class);
        var world = TestWorld.manual(store)) {
      world.failCommits(new StoreUnavailableException("Gone fishing."));
      world.advance(Duration.ofSeconds(20)); // The clock is first saved after five.
      world.failCommits(null);
      assertThat(warnings.lines()).filteredOn(line -> line.contains("Gone fishing.")).hasSize(2);
    }
  }

  @Test
  void aLeavingPlayersCallbacksOutlastAnyOutage() {
    var store = new SlowReadStore();
    try (var world = TestWorld.manual(store)) {
      world.onLogin(session -> new Player(session, (self, message) -> Journal.add(message)));
      TestLink ann = world.login("ann");
      store.duringRead =
          () -> {
            throw new StoreUnavailableException("Away.");
          };
      ann.send("last words");
      ann.logout();
      world.advance(Duration.ofMinutes(1));
      store.duringRead = () -> {};
      world.advance(Duration.ofSeconds(2));

      assertThat(Journal.of(world)).containsExactly("last words", "ann logged out");
      assertThat(world.failures()).isEmpty();
    }
  }
}
