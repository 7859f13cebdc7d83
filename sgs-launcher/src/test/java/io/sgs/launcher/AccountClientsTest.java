package io.sgs.launcher;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.accounts.AccountRequests.GetAccount;
import io.sgs.accounts.AccountRequests.Register;
import io.sgs.accounts.Accounts;
import io.sgs.accounts.Credential;
import io.sgs.accounts.CredentialKind;
import io.sgs.accounts.client.AccountClient;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.web.Programs;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import io.sgs.records.SimpleRecordClient;
import io.sgs.server.SgsServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both clients of accounts, against a real server. */
class AccountClientsTest {
  private static final String PASSWORD = "correct horse";
  private static final List<String> attempts = new CopyOnWriteArrayList<>();
  private static final CountDownLatch slowWorkMayEnd = new CountDownLatch(1);

  @TempDir Path folder;
  private SgsServer server;

  record RegisterSlowly() implements Request<Void> {}

  public static final class Game extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.include(Accounts.REQUESTS);
      api.handle(
          RegisterSlowly.class,
          (session, request) -> {
            attempts.add("began");
            Transaction.current()
                .computeOn(work -> new Thread(work).start(), "slow", Boolean.class, Game::slowWork);
            attempts.add("waited");
            Accounts.get().register(session.getName(), "slow", PASSWORD);
            attempts.add("hashed");
          });
    }

    private static boolean slowWork() {
      return Uninterruptibles.awaitUninterruptibly(slowWorkMayEnd, 60, SECONDS);
    }
  }

  private void start(String... more) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name", "Club",
            "sgs.app.listener", Game.class.getName(),
            "sgs.app.root", folder.resolve("world").toString(),
            "sgs.app.authenticators", "accounts",
            "sgs.net.address", "127.0.0.1",
            "sgs.net.port", "0",
            "sgs.web.port", "0",
            "sgs.login.replace", "true",
            "sgs.task.timeout", "60 s"));
    for (int i = 0; i < more.length; i += 2) {
      settings.setProperty(more[i], more[i + 1]);
    }
    server = SgsServer.start(settings);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private AccountClient device(String name, SimpleRecordClient client) {
    var address = new Properties();
    address.putAll(Map.of("host", "127.0.0.1", "port", "" + server.port()));
    return new AccountClient(client, address, folder.resolve("devices/" + name));
  }

  private AccountClient device(String name) {
    return device(name, new SimpleRecordClient());
  }

  private static void assertFails(CompletableFuture<?> future, String code) {
    assertThatThrownBy(() -> future.get(60, SECONDS))
        .cause()
        .hasFieldOrPropertyWithValue("code", code);
  }

  @Test
  void aDeviceKeepsItsPlayerUntilItIsUnlinked() {
    start();
    var client = new SimpleRecordClient();
    AccountClient phone = device("phone", client);
    String id = phone.login().join().id();
    phone.remember().join();
    assertFails(phone.signOut(), "last_credential");
    client.request(new Register("ann", PASSWORD)).join();
    assertThat(device("phone").login().join().id()).isEqualTo(id);

    AccountClient laptop = device("laptop");
    assertFails(laptop.login("ann", "wrong"), "wrong_password");
    laptop.login("ann", PASSWORD).join();
    laptop.remember().join();
    laptop.changePassword(PASSWORD, "battery staple").join();

    assertFails(device("phone").login(), "unknown_device");
    String stranger = device("phone").login().join().id();
    assertThat(stranger).isNotEqualTo(id);
    AccountClient visit = device("phone");
    visit.login().join();
    visit.login("ann", "battery staple").join();
    visit.signOut().join();
    assertThat(device("phone").login().join().id()).isEqualTo(stranger);

    AccountClient again = device("laptop");
    assertThat(again.login().join().id()).isEqualTo(id);
    again.signOut().join();
    assertThat(again.login("ann", "battery staple").join().credentials())
        .extracting(Credential::kind)
        .containsExactly(CredentialKind.PASSWORD);
    assertThat(folder.resolve("devices/laptop")).doesNotExist();
  }

  @Test
  void anAddressMakesOnlySoManyGuests() {
    start("sgs.auth.guests.per.address", "1");
    String id = device("first").login().join().id();

    assertFails(device("second").login(), "too_many");
    assertThat(device("first").login().join().id()).isEqualTo(id);
  }

  @Test
  void slowWorkHoldsUpItsOwnSessionAndNoWorker() {
    start("sgs.task.threads", "1", "sgs.task.stuck.max", "0");
    var ann = new SimpleRecordClient();
    device("ann", ann).login().join();
    var registered = ann.request(new RegisterSlowly());
    var behindIt = ann.request(new GetAccount());

    assertThat(device("bob").login().join().guest()).isTrue();
    assertThat(registered).isNotDone();
    slowWorkMayEnd.countDown();

    assertThat(behindIt.join().guest()).isFalse();
    assertThat(attempts).containsExactly("began", "began", "waited", "began", "waited", "hashed");
  }

  @Test
  void theBrowserClientPassesItsTests() throws Exception {
    start();
    Programs.runClientTests(
        "accounts.test.js", Map.of("SGS_URL", "http://127.0.0.1:" + server.webPort()));
  }
}
