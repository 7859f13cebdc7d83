package io.sgs.example.skirmish;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.client.AccountClient;
import io.sgs.example.skirmish.AuditedGame.Audit;
import io.sgs.example.skirmish.AuditedGame.Books;
import io.sgs.records.SimpleRecordClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real server while items move between its rooms and its bags, and audits the items. */
@Tag("slow")
class CrashTest {
  private static final int KILLS = Integer.getInteger("kills", 3);

  @TempDir Path folder;

  private final ScheduledExecutorService frames = Executors.newSingleThreadScheduledExecutor();
  private final Semaphore moves = new Semaphore(0);
  private final List<Looter> looters =
      IntStream.range(0, 2 * Arena.PLAYERS).mapToObj(number -> new Looter(moves::release)).toList();

  @AfterEach
  void stopClients() {
    frames.shutdownNow();
    looters.stream()
        .filter(looter -> looter.client.isConnected())
        .forEach(looter -> looter.client.logout(true));
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // Each wait has a limit of its own.
  void everyItemEndsInExactlyOneBagAndNoneIsTakenBack() throws Exception {
    // Matches are short, so that a long run also kills the server as they close and open.
    try (var server =
        new ServerProcess(
            folder,
            Map.of(
                "sgs.app.listener", AuditedGame.class.getName(),
                "sgs.task.timeout", "1 min",
                "sgs.rooms.load.max", "1000",
                "matchSeconds", "20"))) {
      var address = new Properties();
      address.putAll(
          Map.of("host", "127.0.0.1", "port", server.setting("sgs.net.port"), "resume", "true"));
      playThroughKills(server, address);
      Books books = audit(address);

      assertThat(books.itemsInBags()).containsExactlyElementsOf(books.itemsMade());
      for (Looter looter : looters) {
        assertThat(looter.takenBack).isEmpty();
        assertThat(looter.held).isSubsetOf(books.bags().get(looter.player));
        assertThat(looter.matches).isSubsetOf(books.matches());
      }
      // A bag refuses a second copy of an item, so such a copy shows only in the log.
      assertThat(server.output).filteredOn(line -> line.contains("given twice")).isEmpty();
      System.out.printf(
          "%d kills: %d matches made %d items. Clients saw %d pickups, %d drops and %d rewinds.%n",
          KILLS,
          books.results().size(),
          books.itemsMade().size(),
          looters.stream().mapToInt(looter -> looter.pickups.get()).sum(),
          looters.stream().mapToInt(looter -> looter.drops.get()).sum(),
          looters.stream().mapToInt(looter -> looter.rewinds.get()).sum());
    }
  }

  private void playThroughKills(ServerProcess server, Properties address) throws Exception {
    for (Looter looter : looters) {
      looter.enter(address, folder.resolve("secret" + looters.indexOf(looter))).get(60, SECONDS);
    }
    Future<?> playing =
        frames.scheduleAtFixedRate(() -> looters.forEach(Looter::update), 0, 25, MILLISECONDS);
    var random = new Random(Long.getLong("seed", 1));
    for (int kill = 0; kill < KILLS; kill++) {
      assertThat(moves.tryAcquire(10 + random.nextInt(30), 120, SECONDS))
          .as("items keep moving: %s, %s", playing, server.output)
          .isTrue();
      server.kill();
      server.start();
      moves.drainPermits();
    }
    assertThat(moves.tryAcquire(10, 120, SECONDS)).isTrue();
    frames.shutdown();
    assertThat(frames.awaitTermination(60, SECONDS)).isTrue();
    for (Looter looter : looters) {
      assertThat(looter.disconnected).as("one session lasts through every kill").isNotDone();
      looter.leave();
      looter.disconnected.get(60, SECONDS);
    }
  }

  /** The matches close as their players leave. This reads the books until the floors are swept. */
  private Books audit(Properties address) throws Exception {
    var auditor = new SimpleRecordClient();
    auditor.setVersion(SkirmishGame.VERSION);
    new AccountClient(auditor, address, folder.resolve("auditor")).login().get(60, SECONDS);
    try {
      var request = new Audit(looters.stream().map(looter -> looter.player).toList());
      long deadlineNanos = System.nanoTime() + SECONDS.toNanos(20);
      Books books;
      do {
        books = auditor.request(request).get(60, SECONDS);
      } while (!isSettled(books) && System.nanoTime() - deadlineNanos < 0);
      return books;
    } finally {
      auditor.logout(true);
    }
  }

  private boolean isSettled(Books books) {
    return looters.stream().allMatch(looter -> books.matches().containsAll(looter.matches))
        && books.itemsInBags().equals(books.itemsMade());
  }
}
