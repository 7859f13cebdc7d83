package io.sgs.engine.auth;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.MessageRejectedException;
import io.sgs.auth.PasswordAccounts;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What hashing a password costs the transaction that does it. */
class PasswordAccountsTest {
  private final TestWorld world =
      TestWorld.manual("sgs.app.authenticators=password", "sgs.auth.password.hash.memory=8 KiB");

  @AfterEach
  void stop() {
    world.close();
  }

  /** Each hash has a random salt, so two are equal only if one was not computed again. */
  @Test
  void aRetryReusesTheHashOfTheSameNameAndPassword() {
    var passwords = List.of("first password", "first password", "other password");
    var hashes = new ArrayList<String>();
    world.run(
        () -> {
          AppContext.getManager(PasswordAccounts.class)
              .createAccount("ann", passwords.get(hashes.size()).toCharArray());
          byte[] hash = Transaction.current().attempt().read(Key.named(Space.ACCOUNT, "ann"));
          hashes.add(new String(hash, US_ASCII));
          if (hashes.size() < passwords.size()) {
            throw new MessageRejectedException("Try again.");
          }
        });

    assertThat(hashes.get(1)).isEqualTo(hashes.get(0)).isNotEqualTo(hashes.get(2));
  }

  @ParameterizedTest
  @CsvSource({"100, 1", "101, 2"})
  void onlyTheGamesOwnTimeCountsAgainstTheLimit(long ownMillis, int expectedAttempts) {
    var attempts = new AtomicInteger();
    world.run(
        () -> {
          attempts.incrementAndGet();
          Transaction.current().computeOnce("key", String.class, this::hashForAMinute);
          world.clock().skip(Duration.ofMillis(ownMillis));
        });

    assertThat(attempts).hasValue(expectedAttempts);
  }

  private String hashForAMinute() {
    world.clock().skip(Duration.ofMinutes(1));
    return "hash";
  }
}
