package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.launcher.BankServer.Customer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Stops real server processes in the middle of their work. */
@DisabledOnOs(OS.WINDOWS)
class CrashTest {
  private static final int PLAYERS = 6;
  private static final int ROUNDS = 6;
  private static final int IN_FLIGHT = 20;

  @TempDir Path folder;

  /** By name of its counter, the most transfers that any client has been told a player made. */
  private final Map<String, Long> seen = new ConcurrentHashMap<>();

  @Test
  void killedAgainAndAgainItLosesNothingThatAnyClientSaw() throws Exception {
    var random = new Random(1);
    ExecutorService clients = Executors.newCachedThreadPool();
    try {
      for (int round = 0; round < ROUNDS; round++) {
        // A killed process loses nothing without syncing either.
        try (var server = new BankServer(folder, "sgs.store.sync=" + (round % 3 != 2))) {
          Customer auditor = server.enter("auditor");
          Map<String, Long> books = checkRecovery(auditor);
          var acknowledged = new CountDownLatch(200 + random.nextInt(2000));
          var running = new ArrayList<Future<?>>();
          running.add(clients.submit(() -> auditUntilKilled(auditor)));
          for (int i = 0; i < PLAYERS; i++) {
            Customer customer = server.enter("p" + i);
            String counter = "made.p" + i;
            long made = books.getOrDefault(counter, 0L);
            running.add(
                clients.submit(() -> transferUntilKilled(customer, counter, made, acknowledged)));
          }
          boolean busy = acknowledged.await(60, TimeUnit.SECONDS);
          server.process.close();
          for (Future<?> client : running) {
            client.get();
          }
          assertThat(busy).isTrue();
        }
      }
      try (var server = new BankServer(folder)) {
        checkRecovery(server.enter("auditor"));
      }
    } finally {
      clients.shutdown();
    }
  }

  private Void transferUntilKilled(
      Customer customer, String counter, long made, CountDownLatch acknowledged)
      throws IOException {
    customer.send(Collections.nCopies(IN_FLIGHT, "transfer").toArray(String[]::new));
    long number = made;
    for (String reply; (reply = customer.reply()) != null; customer.send("transfer")) {
      assertThat(reply).isEqualTo("made " + ++number);
      seen.merge(counter, number, Math::max);
      acknowledged.countDown();
    }
    return null;
  }

  private Void auditUntilKilled(Customer auditor) throws IOException {
    for (Map<String, Long> books; (books = auditor.audit()) != null; ) {
      long total = 0;
      for (var entry : books.entrySet()) {
        if (entry.getKey().startsWith("made.")) {
          seen.merge(entry.getKey(), entry.getValue(), Math::max);
        } else {
          total += entry.getValue();
        }
      }
      assertThat(total).isEqualTo(Bank.ACCOUNTS * Bank.OPENING_BALANCE);
    }
    return null;
  }

  /** All that was seen is there, and each balance is exactly what the transfers made add up to. */
  private Map<String, Long> checkRecovery(Customer auditor) throws IOException {
    Map<String, Long> books = auditor.audit();
    seen.forEach(
        (counter, made) -> assertThat(books.get(counter)).as(counter).isGreaterThanOrEqualTo(made));
    long[] change = new long[Bank.ACCOUNTS];
    for (int i = 0; i < PLAYERS; i++) {
      for (long number = books.getOrDefault("made.p" + i, 0L); number > 0; number--) {
        var transfer = Bank.Transfer.of("p" + i, number);
        change[transfer.from()] -= transfer.amount();
        change[transfer.to()] += transfer.amount();
      }
    }
    for (int account = 0; account < Bank.ACCOUNTS; account++) {
      assertThat(books).containsEntry("account." + account, Bank.OPENING_BALANCE + change[account]);
    }
    return books;
  }

  @Test
  void sigtermFinishesWhatIsInFlightAndDeliversItsReplies() throws Exception {
    try (var server =
        new BankServer(folder, "sgs.task.timeout=1 min", "sgs.shutdown.timeout=10 min")) {
      Customer ann = server.enter("ann").send("wait", "transfer", "transfer");
      server.process.awaitLine("waiting");
      // The protocol answers this itself, so it has read what came before.
      ann.out().print("nonsense\n");
      assertThat(ann.reply()).startsWith("error");
      server.process.terminate();
      server.process.awaitLine("Stopping");
      server.process.type("go on");
      assertThat(Arrays.asList(ann.reply(), ann.reply(), ann.reply()))
          .containsExactly("made 1", "made 2", "made 3");
      assertThat(server.process.exitStatus()).isZero();
      assertThat(server.process.output()).noneMatch(line -> line.contains("WARN"));
    }
    try (var server = new BankServer(folder)) {
      assertThat(server.enter("ann").audit()).containsEntry("made.ann", 3L);
    }
  }
}
