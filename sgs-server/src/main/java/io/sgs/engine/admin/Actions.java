package io.sgs.engine.admin;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.app.ClientSession;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.session.OnlineNames;
import io.sgs.engine.session.SessionObject;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.web.HttpException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** What an operator can do to a running world. Each returns a sentence that says what it did. */
final class Actions {
  private static final Logger log = QueuedLogger.of(Actions.class);
  private static final long PATIENCE_SECONDS = 10;
  private static final long DEPARTURE_POLL_MILLIS = 20;
  private static final int DEPARTURE_POLLS = 150;

  private record Evicted(long sessionId, String name) {}

  private final Store store;
  private final Scheduler scheduler;
  private final Admin.Backups backups;
  private final Path backupFolder;

  Actions(Store store, Scheduler scheduler, Admin.Backups backups, Path backupFolder) {
    this.store = store;
    this.scheduler = scheduler;
    this.backups = backups;
    this.backupFolder = backupFolder;
  }

  String backUp() throws IOException {
    return backups.add() + " is in " + backupFolder;
  }

  String disconnect(long sessionId) throws IOException, InterruptedException {
    return disconnect(
        txn -> {
          // Any other id would load one of the game's objects.
          boolean isSession = txn.attempt().read(Key.of(Space.LOGIN, sessionId)) != null;
          return isSession ? SessionObject.connected(txn, sessionId) : null;
        });
  }

  String disconnect(String player) throws IOException, InterruptedException {
    return disconnect(txn -> new OnlineNames().find(player));
  }

  private String disconnect(Function<Transaction, @Nullable ClientSession> finder)
      throws IOException, InterruptedException {
    Call<Optional<Evicted>> call =
        new Call<>(
            "An operator's disconnect",
            Owner.SYSTEM,
            true,
            txn -> {
              ClientSession session = finder.apply(txn);
              if (session == null) {
                return Optional.empty();
              }
              SessionObject stored = SessionObject.from(session);
              stored.evict("An operator disconnected you.");
              return Optional.of(new Evicted(stored.id(), stored.getName()));
            });
    scheduler.submit(call);
    try {
      Evicted evicted =
          call.result()
              .get(PATIENCE_SECONDS, TimeUnit.SECONDS)
              .orElseThrow(
                  () ->
                      new HttpException(HttpResponseStatus.NOT_FOUND, "No such player is online."));
      log.info("An operator disconnected '{}'.", evicted.name());
      return awaitDeparture(evicted.sessionId())
          ? "Disconnected '%s'.".formatted(evicted.name())
          : "Disconnecting '%s'. The session stays listed until the game has been told."
              .formatted(evicted.name());
    } catch (TimeoutException busy) {
      throw new HttpException(
          HttpResponseStatus.SERVICE_UNAVAILABLE,
          "The server is busy. It will disconnect the player when it can.");
    } catch (ExecutionException failure) {
      throw new IOException("The disconnect failed: " + failure.getCause(), failure);
    }
  }

  /**
   * Waits briefly, so that the player is off the list and free to log in by the time of the answer.
   * It asks the store, because the session may be departing on another node.
   */
  private boolean awaitDeparture(long sessionId) throws InterruptedException {
    for (int poll = 0; poll < DEPARTURE_POLLS; poll++) {
      if (store.skim(KeyRange.under(Space.LOGIN, sessionId), 1).isEmpty()) {
        return true;
      }
      Thread.sleep(DEPARTURE_POLL_MILLIS);
    }
    return false;
  }
}
