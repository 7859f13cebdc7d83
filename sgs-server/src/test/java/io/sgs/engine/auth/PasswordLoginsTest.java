package io.sgs.engine.auth;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import javax.security.auth.login.LoginException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The addresses here are only labels, from the ranges kept for documentation. */
class PasswordLoginsTest {
  private static final String PASSWORD = "correct horse";
  private static final String HOME = "192.0.2.1";
  private static final String IN = "in";
  private static final String WRONG = "The name or the password is wrong.";
  private static final String SLOWED = "Too many failed logins.";
  private static final long HEAP_BYTES = 128 << 20;

  private final AtomicLong nanos = new AtomicLong(-7);
  private final Properties settings = new Properties();
  private MapAccounts accounts = new MapAccounts();
  private PasswordLogins logins;

  @BeforeEach
  void useACheapHash() {
    set("hash.memory", "64 KiB");
    set("hash.passes", "1");
    accounts.put("ada", logins.newRecord("ada", PASSWORD.toCharArray(), false));
  }

  @Test
  void onlyTheRightPasswordOfAKnownNameGetsIn() {
    assertThat(attempt("ada", PASSWORD, HOME)).isEqualTo(IN);
    assertThat(attempt("ada", PASSWORD + " ", HOME)).isEqualTo(WRONG);
    assertThat(attempt("Ada", PASSWORD, HOME)).isEqualTo(WRONG);
    assertThat(accounts.get("Ada")).isNull();
  }

  @Test
  void theDefaultRecordIsSaltedArgon2idAtTheRecommendedCost() {
    var defaults = new PasswordLogins(new Properties(), nanos::get, HEAP_BYTES, new Random(1));
    byte[] record = defaults.newRecord("ada", PASSWORD.toCharArray(), false);

    assertThat(new String(record, US_ASCII)).startsWith("$argon2id$v=19$m=7168,t=5,p=1$");
    assertThat(defaults.newRecord("ada", PASSWORD.toCharArray(), false)).isNotEqualTo(record);
  }

  @Test
  void aRecordMadeByTheReferenceImplementationVerifies() {
    accounts.put(
        "ada",
        "$argon2id$v=19$m=7168,t=5,p=1$sSSgDyp4/8Q14e9pYAu8Qw$VwLAdC7UbbmdN7zagN6umYLg9S50jvxa1Vii2EhNVE0"
            .getBytes(US_ASCII));

    assertThat(attempt("ada", "caf\u00e9 au lait", HOME)).isEqualTo(IN);
    assertThat(attempt("ada", "cafe\u0301 au lait", HOME)).isEqualTo(IN);
    assertThat(attempt("ada", "cafe au lait", HOME)).isEqualTo(WRONG);
  }

  @Test
  void aLoginRehashesAtTheNewCost() {
    set("hash.passes", "2");

    assertThat(attempt("ada", PASSWORD, HOME)).isEqualTo(IN);
    assertThat(new String(accounts.get("ada"), US_ASCII)).contains("m=64,t=2");
    assertThat(attempt("ada", PASSWORD, HOME)).isEqualTo(IN);
  }

  @Test
  void aRehashNeverUndoesAChangeOfPassword() {
    byte[] old = accounts.get("ada");
    set("hash.passes", "2");
    byte[] changed = logins.newRecord("ada", "a new password".toCharArray(), false);
    accounts =
        new MapAccounts() {
          @Override
          public void replace(String name, byte[] expected, byte[] record) {
            super.put(name, changed);
            super.replace(name, expected, record);
          }

          @Override
          public void put(String name, byte[] record) {
            super.put(name, changed); // The change slips in before either kind of write.
            super.put(name, record);
          }
        };
    accounts.create("ada", old);

    assertThat(attempt("ada", PASSWORD, HOME)).isEqualTo(IN);
    assertThat(accounts.get("ada")).isEqualTo(changed);
  }

  @Test
  void registrationTakesGoodNamesAndPasswordsOnly() {
    set("register", "true");

    assertThat(attempt("bo", "1234567", HOME)).startsWith("A password needs 8 to 1024");
    assertThat(attempt("bo", "x".repeat(1025), HOME)).startsWith("A password needs");
    for (String name : List.of("", " bo", "b\no", "b\ud800", "b".repeat(129))) {
      assertThat(attempt(name, PASSWORD, HOME)).startsWith("A name needs");
    }
    assertThat(attempt("bo", "12345678", HOME)).isEqualTo(IN);
    assertThat(attempt("bo", PASSWORD, HOME)).isEqualTo(WRONG);
  }

  @Test
  void ofTwoRacingRegistrationsOneWins() throws Exception {
    var bothLooked = new CountDownLatch(2);
    accounts =
        new MapAccounts() {
          @Override
          public boolean create(String name, byte[] record) {
            bothLooked.countDown();
            Uninterruptibles.awaitUninterruptibly(bothLooked);
            return super.create(name, record);
          }
        };
    set("register", "true");

    assertThat(atOnce(2, i -> attempt("bo", PASSWORD + i, HOME)))
        .containsExactlyInAnyOrder(IN, WRONG);
  }

  @Test
  void fiveHundredLoginsAtOnceFromOneAddressAllSucceed() throws Exception {
    set("register", "true");

    assertThat(atOnce(500, i -> attempt("p" + i, PASSWORD, HOME))).containsOnly(IN);
    set("register", "false");
    assertThat(atOnce(500, i -> attempt("p" + i, PASSWORD, HOME))).containsOnly(IN);
  }

  @Test
  void guessesAtOneNameFromOneAddressSlowToTwoAMinute() throws Exception {
    set("hash.threads", "1");

    assertThat(atOnce(40, i -> attempt("ada", "guess" + i, HOME)))
        .filteredOn(WRONG::equals)
        .hasSize(5);
    nanos.addAndGet(Duration.ofSeconds(30).toNanos() - 1);
    assertThat(attempt("ada", PASSWORD, HOME)).isEqualTo(SLOWED + " Try again in 1 s.");
    nanos.incrementAndGet();
    assertThat(attempt("ada", PASSWORD, HOME)).isEqualTo(IN);
  }

  @Test
  void oneStrangerCannotLockAPlayerOut() {
    for (int second = 0; second < 600; second++) {
      attempt("ada", "guess", "198.51.100.1");
      nanos.addAndGet(Duration.ofSeconds(1).toNanos());
    }

    assertThat(attempt("ada", PASSWORD, HOME)).isEqualTo(IN);
  }

  @Test
  void manyStrangersSlowANameButNotAtItsUsualAddress() {
    attempt("ada", PASSWORD, HOME);
    for (int i = 0; i < 20; i++) {
      attempt("ada", "guess", "198.51.100." + i);
    }

    assertThat(attempt("ada", "guess", "203.0.113.1")).startsWith(SLOWED);
    assertThat(attempt("ada", PASSWORD, HOME)).isEqualTo(IN);
    nanos.addAndGet(Duration.ofSeconds(6).toNanos());
    assertThat(attempt("ada", PASSWORD, "203.0.113.1")).isEqualTo(IN);
  }

  @Test
  void oneNetworkCannotTryManyNames() {
    attempt("ada", PASSWORD, "2001:db8::1");
    int tried = 0;
    for (int i = 0; i < 100; i++) {
      tried += attempt("name" + i, "guess", "2001:db8::" + i).equals(WRONG) ? 1 : 0;
    }

    assertThat(tried).isBetween(29, 30);
    assertThat(attempt("ada", PASSWORD, "2001:db8::1")).isEqualTo(IN);
    assertThat(attempt("other", "guess", "2001:db8:0:1::1")).isEqualTo(WRONG);
  }

  @Test
  void aBadSettingIsNamed() {
    assertThatThrownBy(() -> set("hash.memory", "33 MiB"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("sgs.auth.password.hash.memory", "-Xmx");
    settings.setProperty("sgs.auth.password.register", "perhaps");
    assertThatThrownBy(() -> new PasswordAuthenticator(settings))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("sgs.auth.password.register", "true or false");
  }

  @Test
  void noPasswordIsShown() {
    try (var shown = new Shown()) {
      set("register", "true");
      for (String name : List.of("ada", "", "new")) {
        for (String password : List.of("hunter2", "hunter2 again", "hunter2".repeat(200))) {
          shown.add(
              catchThrowable(() -> logins.logIn(accounts, name, password.toCharArray(), null)));
          shown.add(catchThrowable(() -> logins.newRecord(name, password.toCharArray(), false)));
        }
      }

      assertThat(shown.text()).contains(WRONG).doesNotContain("hunter2");
    }
  }

  private void set(String key, String value) {
    settings.setProperty("sgs.auth.password." + key, value);
    logins = new PasswordLogins(settings, nanos::get, HEAP_BYTES, new Random(1));
  }

  private String attempt(String name, String password, String address) {
    try {
      logins.logIn(accounts, name, password.toCharArray(), InetAddresses.forString(address));
      return IN;
    } catch (LoginException e) {
      return e.getMessage();
    }
  }

  private static List<String> atOnce(int count, IntFunction<String> attempt) throws Exception {
    var attempts = new ArrayList<Callable<String>>();
    for (int i = 0; i < count; i++) {
      int number = i;
      attempts.add(() -> attempt.apply(number));
    }
    ExecutorService threads = Executors.newFixedThreadPool(Math.min(count, 64));
    try {
      var outcomes = new ArrayList<String>();
      for (Future<String> outcome : threads.invokeAll(attempts)) {
        outcomes.add(outcome.get());
      }
      return outcomes;
    } finally {
      threads.shutdown();
    }
  }
}
