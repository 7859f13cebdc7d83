package io.sgs.engine.session;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.auth.NullAuthenticator;
import io.sgs.engine.auth.ExplainedLoginException;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.schedule.GameFailures;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javax.security.auth.login.LoginException;
import org.slf4j.Logger;

/** Asks the game's authenticators, on a bounded pool because they may block. */
public final class Authentication {
  private static final Logger refusals = QueuedLogger.of(Authentication.class);

  static final String BUSY = "The server is busy. Try again shortly.";

  private static final int MAX_NAME_LENGTH = 1000;
  private static final long MAX_QUEUED_CHARS = 8 << 20;
  private static final String FAILED = "The name or password was not accepted.";

  private final Map<String, List<IdentityAuthenticator>> byType = new HashMap<>();
  private final boolean mayBlock;
  private final Executor pool;
  private final GameFailures failures;
  private final ThrottledLog log;
  private final AtomicLong queuedChars = new AtomicLong();

  public Authentication(
      List<IdentityAuthenticator> authenticators,
      Executor pool,
      GameFailures failures,
      Clock clock) {
    for (IdentityAuthenticator authenticator : authenticators) {
      for (String type : authenticator.getSupportedCredentialTypes()) {
        byType.computeIfAbsent(type, first -> new ArrayList<>()).add(authenticator);
      }
    }
    this.mayBlock =
        !authenticators.stream()
            .allMatch(authenticator -> authenticator.getClass() == NullAuthenticator.class);
    this.pool = pool;
    this.failures = failures;
    this.log = new ThrottledLog(Authentication.class, clock);
  }

  /**
   * Refuses the session, or gives it its identity and passes it to {@code next}, perhaps on another
   * thread.
   */
  void check(Session session, IdentityCredentials credentials, Consumer<Session> next) {
    int chars = 0;
    if (credentials instanceof NamePasswordCredentials login) {
      if (login.getName().length() > MAX_NAME_LENGTH) {
        session.refuse("A name may have at most " + MAX_NAME_LENGTH + " characters.");
        return;
      }
      chars = login.getName().length() + login.getPassword().length;
    }
    if (!mayBlock) {
      authenticate(session, credentials, next);
    } else if (!enqueue(chars, () -> authenticate(session, credentials, next))) {
      log.warn(
          "Refused a login, because too many are waiting for an authenticator. Raise sgs.login.threads or sgs.login.queue.max.");
      session.refuse(BUSY);
    }
  }

  private boolean enqueue(int chars, Runnable job) {
    try {
      if (queuedChars.addAndGet(chars) <= MAX_QUEUED_CHARS) {
        pool.execute(
            () -> {
              queuedChars.addAndGet(-chars);
              job.run();
            });
        return true;
      }
    } catch (RejectedExecutionException full) {
      // Refused below, like a login that is over the bound on characters.
    }
    queuedChars.addAndGet(-chars);
    return false;
  }

  private void authenticate(
      Session session, IdentityCredentials credentials, Consumer<Session> next) {
    if (session.isLinkClosed()) {
      return;
    }
    String reason = FAILED;
    try {
      List<IdentityAuthenticator> asked =
          byType.getOrDefault(credentials.getCredentialsType(), List.of());
      for (IdentityAuthenticator authenticator : asked) {
        try {
          session.authenticatedAs(ask(authenticator, credentials));
          next.accept(session);
          return;
        } catch (LoginException passed) {
          refusals.debug(
              "{} did not accept a login: {}",
              authenticator.getClass().getName(),
              passed.getMessage());
          // With several, there is no telling which of them the player meant.
          if (passed instanceof ExplainedLoginException && asked.size() == 1) {
            reason = Objects.requireNonNullElse(passed.getMessage(), FAILED);
          }
        }
      }
    } catch (OutOfMemoryError | EngineFailure fatal) {
      throw fatal;
    } catch (Throwable failure) {
      failures.failed("A login was refused, because an authenticator", failure);
    }
    session.refuse(reason);
  }

  private static Identity ask(IdentityAuthenticator authenticator, IdentityCredentials credentials)
      throws LoginException {
    Identity identity = authenticator.authenticateIdentity(credentials);
    if (!(identity instanceof Serializable) || identity.getName() == null) {
      throw new IllegalStateException(
          authenticator.getClass().getName()
              + " must return a Serializable identity with a name, or throw LoginException.");
    }
    return identity;
  }
}
