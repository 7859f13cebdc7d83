package io.sgs.engine.auth;

import static java.util.Objects.requireNonNull;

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
public final class PasswordLogins {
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
  public PasswordLogins(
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
   * Returns the name's record if the password is right for it, and otherwise throws. An unknown
   * name is registered, if that is allowed.
   */
  public byte[] logIn(
      AccountStore accounts, String name, char[] password, @Nullable InetAddress address)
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
      byte[] created = hash(password, loginTurns);
      if (accounts.create(name, created)) {
        limiter.succeeded(guesser);
        return created;
      }
      // If someone else was first with this very name, this is now a login to their account.
      record = accounts.get(name);
      if (record == null) {
        throw new ExplainedLoginException(AccountRules.LOOK_ALIKE);
      }
    }
    PasswordHash stored = record == null ? decoy : PasswordHash.decode(record);
    verify(stored, password, guesser);
    if (stored.cost().equals(cost)) {
      return requireNonNull(record);
    }
    byte[] rehashed = hash(password, loginTurns);
    accounts.replace(name, requireNonNull(record), rehashed);
    return rehashed;
  }

  /** Throws unless the password fits the record. A wrong one counts as at a login. */
  public void check(String name, byte[] record, char[] password, @Nullable InetAddress address)
      throws LoginException {
    Guesser guesser = limiter.guesser(name, address);
    checkAllowed(guesser);
    verify(PasswordHash.decode(record), password, guesser);
  }

  /** Returns what is wrong with a new password, for the player to read, or null. */
  public @Nullable String passwordFault(char[] password) {
    return AccountRules.passwordFault(password, minPasswordLength);
  }

  /**
   * Returns the record of an account with this password. The name of an existing account is not
   * judged, because it may be older than the rules.
   *
   * @throws IllegalArgumentException if the name or the password breaks the rules
   */
  public byte[] newRecord(String name, char[] password, boolean exists) {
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
        throw new ExplainedLoginException("wrong_password", WRONG);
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
          "too_many",
          "Too many failed logins. Try again in " + (delay.minusNanos(1).toSeconds() + 1) + " s.");
    }
  }
}
