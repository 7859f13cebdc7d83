package io.sgs.testkit.accounts;

import io.sgs.accounts.AccountRequests.Register;
import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server of {@link Club}, on which each transaction runs twice. */
abstract class ClubFixture {
  static final String PHONE = "phone-".repeat(8);
  static final String LAPTOP = "laptop-".repeat(8);
  static final String PASSWORD = "correct horse";

  @RegisterExtension final TestServer server = TestServer.of(Club.class).rerunningTransactions();

  ClubFixture() {
    Club.settings().forEach(server::set);
    server.set("sgs.login.replace", "true");
  }

  TestPlayer guest(String secret) {
    return server.login("sgs/guest", secret);
  }

  /** Returns the id that a login leads to, or else the code of its refusal in brackets. */
  String outcomeOf(String name, String password) {
    TestPlayer player = server.login(name, password);
    return player.isConnected() ? idOf(player) : player.reason().replaceAll("(?s) .*", "");
  }

  static String idOf(TestPlayer player) {
    return player.request(new Club.WhoAmI());
  }

  /** The player whose id is this name, who logs in as that name at example.com. */
  TestPlayer registered(String id) {
    TestPlayer player = server.login(id);
    player.request(new Register(id + "@example.com", PASSWORD));
    return player;
  }
}
