package io.sgs.engine.auth;

import io.sgs.engine.auth.GuessLimiter.Guesser;
import io.sgs.engine.auth.PasswordHash.Cost;
import io.sgs.engine.config.Settings;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** Checks and sets passwords, within limits on guessing and on the heap and cores for hashing. */
final class PasswordLogins {
  private static final String WRONG = "The name or the password is wrong.";

  private final boolean registers;
  private final int minPasswordLength;
  private final Cost cost;
  private final PasswordHash decoy;
  private final GuessLimiter limiter;
  private final Semaphore loginTurns;

  /**
   * Password changes have their own permit, so that a transaction never queues behind a storm of
   * logins.
   */
  private final Semaphore changeTurn = new Semaphore(1, true);

  /** {@code secrets} must be unpredictable, except in a test. */
  PasswordLogins(
      Properties properties, LongSupplier nanoClock, long heapBytes, RandomGenerator secrets) {
    registers = Settings.PASSWORD_REGISTER.from(properties);
    minPasswordLength = Settings.PASSWORD_MIN_LENGTH.from(properties);
    int memoryBytes = Settings.PASSWORD_MEMORY.from(properties);
    if (memoryBytes > heapBytes / 4) {
      throw new IllegalArgumentException(
          "%s is over a quarter of the %d MiB heap. Lower it, or raise -Xmx."
              .formatted(Settings.PASSWORD_MEMORY, heapBytes >> 20));
    }
    cost = new Cost(memoryBytes >> 10, Settings.PASSWORD_PASSES.from(properties));
    decoy = PasswordHash.decoy(cost);
    limiter =
        new GuessLimiter(Settings.PASSWORD_ADDRESS_FAILURES.from(properties), nanoClock, secrets);
    long fitting = Math.max(1, heapBytes / 8 / memoryBytes);
    loginTurns =
        new Semaphore((int) Math.min(Settings.PASSWORD_THREADS.from(properties), fitting), true);
  }

  /**
   * Throws unless the password is right for the name. An unknown name is registered, if that is
   * allowed.
   */
  void logIn(AccountStore accounts, String name, char[] password, @Nullable InetAddress address)
      throws LoginException {
    if (name.length() > AccountRules.MAX_NAME_CHARS
        || password.length > AccountRules.MAX_PASSWORD_CHARS) {
      throw new ExplainedLoginException(AccountRules.fault(name, password, minPasswordLength));
    }
    Guesser guesser = limiter.guesser(name, address);
    checkAllowed(guesser);
    byte[] record = accounts.get(name);
    if (record == null && registers) {
      String fault = AccountRules.fault(name, password, minPasswordLength);
      if (fault != null) {
        throw new ExplainedLoginException(fault);
      }
      if (accounts.create(name, hash(password, loginTurns))) {
        limiter.succeeded(guesser);
        return;
      }
      // If someone else was first with this very name, this is now a login to their account.
      record = accounts.get(name);
      if (record == null) {
        throw new ExplainedLoginException(AccountRules.LOOK_ALIKE);
      }
    }
    PasswordHash stored = record == null ? decoy : PasswordHash.decode(record);
    verify(stored, password, guesser);
    if (record != null && !stored.cost().equals(cost)) {
      accounts.replace(name, record, hash(password, loginTurns));
    }
  }

  /**
   * Returns the record of an account with this password. The name of an existing account is not
   * judged, because it may be older than the rules.
   *
   * @throws IllegalArgumentException if the name or the password breaks the rules
   */
  byte[] newRecord(String name, char[] password, boolean exists) {
    String fault =
        exists
            ? AccountRules.passwordFault(password, minPasswordLength)
            : AccountRules.fault(name, password, minPasswordLength);
    if (fault != null) {
      throw new IllegalArgumentException(fault);
    }
    return hash(password, changeTurn);
  }

  private void verify(PasswordHash stored, char[] password, Guesser guesser) throws LoginException {
    loginTurns.acquireUninterruptibly();
    try {
      // The limit is checked again, because the guesses that were ahead in the queue have now been
      // counted.
      checkAllowed(guesser);
      if (!stored.matches(password)) {
        limiter.failed(guesser);
        throw new ExplainedLoginException(WRONG);
      }
      limiter.succeeded(guesser);
    } finally {
      loginTurns.release();
    }
  }

  private byte[] hash(char[] password, Semaphore turns) {
    turns.acquireUninterruptibly();
    try {
      return PasswordHash.of(password, cost).encode();
    } finally {
      turns.release();
    }
  }

  private void checkAllowed(Guesser guesser) throws LoginException {
    Duration delay = limiter.delay(guesser);
    if (!delay.isZero()) {
      throw new ExplainedLoginException(
          "Too many failed logins. Try again in " + (delay.minusNanos(1).toSeconds() + 1) + " s.");
    }
  }
}
