package {{package}};

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MineTest {
  /** Running every transaction twice exposes state that is kept outside the world. */
  @RegisterExtension
  final TestServer server =
      TestServer.of(Path.of("app.properties")).set("smeltSeconds", "60").rerunningTransactions();

  @Test
  void everyoneHearsWhenOreBecomesGold() {
    TestPlayer ann = server.login("ann");
    TestPlayer bob = server.login("bob");
    ann.send("dig");
    ann.send("smelt");
    assertEquals(List.of("You have 1 ore.", "The furnace is lit."), ann.takeTexts());

    server.advance(Duration.ofSeconds(59));
    assertEquals(List.of(), bob.takeTexts());
    server.advance(Duration.ofSeconds(1));
    assertEquals(List.of("ann has 1 gold."), bob.takeTexts());
  }

  @Test
  void theFurnaceOutlivesACrash() {
    TestPlayer ann = server.login("ann");
    ann.send("dig");
    ann.send("smelt");
    server.crash();
    server.start();
    server.advance(Duration.ofMinutes(1));

    assertEquals(1, server.binding("miner.ann", Miner.class).gold);
  }
}
