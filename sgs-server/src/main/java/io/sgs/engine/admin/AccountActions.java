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
import java.util.concurrent.CompletableFuture;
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
    return await("search", submit("search", accounts -> accounts.search(text)));
  }

  /** A ban with no length is permanent. */
  String ban(String player, String reason, @Nullable Long seconds)
      throws IOException, InterruptedException {
    CompletableFuture<String> banned =
        submit(
            "ban",
            accounts -> {
              Instant now = AppContext.getTaskManager().now();
              Instant end = seconds == null ? null : now.plusSeconds(seconds);
              accounts.ban(player, reason, end);
              return end == null ? "for good" : "until " + end.truncatedTo(ChronoUnit.SECONDS);
            });
    // The log has the ban even if the operator's request has timed out by then.
    var unused =
        banned.thenAccept(
            length -> log.info("An operator banned '{}' {}: {}", player, length, reason));
    return "Banned '%s' %s.".formatted(player, await("ban", banned));
  }

  String unban(String player) throws IOException, InterruptedException {
    CompletableFuture<String> lifted =
        submit(
            "lifting of a ban",
            accounts -> {
              accounts.unban(player);
              return player;
            });
    var unused = lifted.thenRun(() -> log.info("An operator lifted any ban of '{}'.", player));
    return "'%s' may log in again.".formatted(await("lifting of a ban", lifted));
  }

  private <T> CompletableFuture<T> submit(String what, Function<AccountAdmin, T> body) {
    Call<T> call =
        new Call<>(
            "An operator's " + what,
            Owner.SYSTEM,
            true,
            txn -> body.apply(AppContext.getManager(AccountAdmin.class)));
    scheduler.submit(call);
    return call.result();
  }

  private static <T> T await(String what, CompletableFuture<T> result)
      throws IOException, InterruptedException {
    try {
      return result.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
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
