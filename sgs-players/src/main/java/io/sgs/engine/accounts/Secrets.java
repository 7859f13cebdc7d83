package io.sgs.engine.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.engine.auth.ExplainedLoginException;
import io.sgs.engine.auth.JwtAuthenticator;
import io.sgs.engine.auth.PasswordLogins;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.txn.Transaction;
import io.sgs.records.Refusal;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** Hashes passwords and checks tokens for transactions, on threads that are not the game's. */
final class Secrets {
  private static final int MAX_WAITING = 256;
  private static final int TOKEN_THREADS = 4;
  private static final int MIN_DEVICE_SECRET = 32;
  private static final int MAX_DEVICE_SECRET = 256;

  private final PasswordLogins logins;
  private final @Nullable JwtAuthenticator tokens;
  private final Executor hashPool;

  /** A check may wait seconds for the provider's keys, and must not hold up hashes meanwhile. */
  private final Executor tokenPool;

  Secrets(PasswordLogins logins, @Nullable JwtAuthenticator tokens, Platform platform) {
    this.logins = logins;
    this.tokens = tokens;
    hashPool = platform.startPool("hash", 1, MAX_WAITING);
    tokenPool = platform.startPool("token", TOKEN_THREADS, MAX_WAITING);
  }

  /** A random secret cannot be guessed from its digest, so it needs no slow hash. */
  static String digest(String secret) {
    return Hashing.sha256().hashString(secret, UTF_8).toString();
  }

  static String digestOfDevice(String secret) {
    if (secret.length() < MIN_DEVICE_SECRET || secret.length() > MAX_DEVICE_SECRET) {
      throw new Refusal(
          "bad_secret",
          "A device's secret needs %d to %d random characters."
              .formatted(MIN_DEVICE_SECRET, MAX_DEVICE_SECRET));
    }
    return digest(secret);
  }

  byte[] hash(String password) {
    String fault = logins.passwordFault(password.toCharArray());
    if (fault != null) {
      throw new Refusal("bad_password", fault);
    }
    return compute(
        hashPool,
        List.of("hash", password),
        byte[].class,
        () -> logins.newRecord("", password.toCharArray(), /* exists= */ true));
  }

  void check(String name, byte[] record, String password, @Nullable InetAddress address) {
    // The record is part of the key, so that a password that has changed meanwhile is checked anew.
    compute(
        hashPool,
        List.of("check", Arrays.toString(record), password),
        String.class,
        () -> {
          try {
            logins.check(name, record, password.toCharArray(), address);
            return name;
          } catch (LoginException wrong) {
            throw refusalOf(wrong);
          }
        });
  }

  String userOf(String token) {
    return compute(tokenPool, List.of("token", token), String.class, () -> userOfNow(token));
  }

  /** Blocks, so it is not for a transaction. */
  String userOfNow(String token) {
    if (tokens == null) {
      throw new Refusal("bad_token", "The server knows no identity provider. See sgs.auth.jwt.");
    }
    try {
      var credentials = new NamePasswordCredentials("", token.toCharArray());
      return tokens.authenticateIdentity(credentials).getName();
    } catch (LoginException bad) {
      throw new Refusal("bad_token", messageOf(bad));
    }
  }

  static Refusal refusalOf(LoginException failure) {
    String code = failure instanceof ExplainedLoginException known ? known.code() : "refused";
    return new Refusal(code, messageOf(failure));
  }

  private static String messageOf(LoginException failure) {
    String explained = failure instanceof ExplainedLoginException ? failure.getMessage() : null;
    return requireNonNullElse(explained, "That was not accepted.");
  }

  private static <T> T compute(Executor pool, Object key, Class<T> type, Supplier<T> work) {
    try {
      return Transaction.current().computeOn(pool, key, type, work);
    } catch (RejectedExecutionException full) {
      throw Refusal.temporary("busy", "The server is busy. Try again shortly.");
    }
  }
}
