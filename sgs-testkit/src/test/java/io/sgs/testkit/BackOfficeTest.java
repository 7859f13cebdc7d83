package io.sgs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.records.RequestFailedException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BackOfficeTest {
  record Grant(int coins) implements Request<Integer> {}

  record Enrol(String player, String password) implements Request<Void> {}

  record Break() implements Request<Void> {}

  public static final class Shop extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.backOffice().answer(Grant.class, Shop::grant);
      api.backOffice()
          .handle(
              Enrol.class,
              enrol -> {
                Accounts.get().create(enrol.player());
                Accounts.get().register(enrol.player(), enrol.player(), enrol.password());
              });
      api.backOffice()
          .handle(
              Break.class,
              request -> {
                throw new IllegalStateException("A bug.");
              });
    }

    @SuppressWarnings("unchecked")
    private static int grant(Grant grant) {
      ManagedSerializable<Integer> purse =
          AppContext.getDataManager()
              .findOrCreateBinding(
                  "purse", ManagedSerializable.class, () -> new ManagedSerializable<>(0));
      purse.set(purse.get() + grant.coins());
      if (purse.get() < 0) {
        throw new Refusal("too_poor");
      }
      return purse.get();
    }
  }

  @RegisterExtension final TestServer server = TestServer.of(Shop.class).rerunningTransactions();

  @Test
  void aRefusalIsThrownWithItsCodeAndABugFailsTheTest() {
    assertThatThrownBy(() -> server.backOffice(new Grant(-1)))
        .isInstanceOf(RequestFailedException.class)
        .hasFieldOrPropertyWithValue("code", "too_poor");
    assertThatThrownBy(() -> server.backOffice(new Break()))
        .isInstanceOf(AssertionError.class)
        .hasRootCauseMessage("A bug.");
    assertThat(server.backOffice(new Grant(2))).isEqualTo(2);
  }

  @Test
  void aKeyOutlivesACrashAndIsForgottenAfterADay() {
    server.backOffice(new Grant(0));
    server.advance(Duration.ofMinutes(1));
    int objects = server.objectCount();
    assertThat(server.backOffice(new Grant(5), "order")).isEqualTo(5);
    server.crash();
    server.start();
    server.advance(Duration.ofHours(24).minusMillis(1));

    assertThat(server.backOffice(new Grant(5), "order")).isEqualTo(5);
    assertThatThrownBy(() -> server.backOffice(new Grant(6), "order"))
        .hasFieldOrPropertyWithValue("code", "key_reused");

    server.advance(Duration.ofMillis(1));
    assertThat(server.objectCount()).isEqualTo(objects);
    assertThat(server.backOffice(new Grant(5), "order")).isEqualTo(10);
  }

  @Test
  void aHandlerMayWaitForAPasswordToBeHashed() {
    server.set("sgs.app.authenticators", "accounts");
    var enrol = new Enrol("ann", "a long password");

    server.backOffice(enrol, "enrolment");
    server.backOffice(enrol, "enrolment");

    assertThat(server.login("ann", "a long password").isConnected()).isTrue();
    assertThatThrownBy(() -> server.backOffice(enrol)).hasFieldOrPropertyWithValue("code", "taken");
  }
}
