package io.sgs.engine.admin;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.app.AppContext;
import io.sgs.app.ManagerNotFoundException;
import io.sgs.app.RollbackException;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.web.HttpException;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Runs an operator's searches and bans, each as one transaction. */
final class AccountActions {
  private static final Logger log = QueuedLogger.of(AccountActions.class);
  private static final long PATIENCE_SECONDS = 10;

  private final Scheduler scheduler;
  private final boolean enabled;

  AccountActions(Scheduler scheduler, boolean enabled) {
    this.scheduler = scheduler;
    this.enabled = enabled;
  }

  /** Whether the server has accounts. The status must tell this while no transaction can run. */
  boolean isEnabled() {
    return enabled;
  }

  List<AccountAdmin.Row> search(String text) throws IOException, InterruptedException {
    return run("search", accounts -> accounts.search(text));
  }

  /** A ban with no length is permanent. */
  String ban(String player, String reason, @Nullable Long seconds)
      throws IOException, InterruptedException {
    String length =
        run(
            "ban",
            accounts -> {
              Instant now = AppContext.getTaskManager().now();
              Instant end = seconds == null ? null : now.plusSeconds(seconds);
              accounts.ban(player, reason, end);
              return end == null ? "for good" : "until " + end.truncatedTo(ChronoUnit.SECONDS);
            });
    log.info("An operator banned '{}' {}: {}", player, length, reason);
    return "Banned '%s' %s.".formatted(player, length);
  }

  String unban(String player) throws IOException, InterruptedException {
    run(
        "lifting of a ban",
        accounts -> {
          accounts.unban(player);
          return player;
        });
    log.info("An operator lifted any ban of '{}'.", player);
    return "'%s' may log in again.".formatted(player);
  }

  private <T> T run(String what, Function<AccountAdmin, T> body)
      throws IOException, InterruptedException {
    Call<T> call =
        new Call<>(
            "An operator's " + what,
            Owner.SYSTEM,
            true,
            txn -> body.apply(AppContext.getManager(AccountAdmin.class)));
    scheduler.submit(call);
    try {
      return call.result().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException busy) {
      throw new HttpException(
          HttpResponseStatus.SERVICE_UNAVAILABLE,
          "The server is busy. It will do the " + what + " when it can.");
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof ManagerNotFoundException) {
        throw new HttpException(
            HttpResponseStatus.NOT_FOUND,
            "This server has no accounts. They need sgs.app.authenticators=accounts.");
      } else if (failure.getCause() instanceof RollbackException refusal) {
        throw new HttpException(
            HttpResponseStatus.UNPROCESSABLE_ENTITY, Objects.toString(refusal.getMessage()));
      }
      throw new IOException("The " + what + " failed: " + failure.getCause(), failure);
    }
  }
}
