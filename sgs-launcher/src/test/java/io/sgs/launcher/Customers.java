package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.launcher.BankServer.Customer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Keeps a {@link Bank} busy over several boots, and remembers all that it was ever told. */
final class Customers {
  private static final int PLAYERS = 6;
  private static final int IN_FLIGHT = 20;

  /** By name of its counter, the most transfers that any client has been told a player made. */
  private final Map<String, Long> seen = new ConcurrentHashMap<>();

  /**
   * Checks the books, and trades until the server is gone. The {@code fault} runs once so many
   * transfers are acknowledged.
   */
  void trade(BankServer server, int transfers, Runnable fault) throws Exception {
    Customer auditor = server.enter("auditor");
    Map<String, Long> books = checkRecovery(auditor);
    var players = new ArrayList<Customer>();
    for (int i = 0; i < PLAYERS; i++) {
      players.add(server.enter("p" + i));
    }
    ExecutorService clients = Executors.newCachedThreadPool();
    try {
      var acknowledged = new CountDownLatch(transfers);
      var running = new ArrayList<Future<?>>();
      running.add(clients.submit(() -> auditUntilGone(auditor)));
      for (int i = 0; i < PLAYERS; i++) {
        Customer customer = players.get(i);
        String command = i == 0 ? "heavy" : "transfer";
        String counter = "made.p" + i;
        long made = books.getOrDefault(counter, 0L);
        running.add(
            clients.submit(
                () -> transferUntilGone(customer, command, counter, made, acknowledged)));
      }
      boolean busy = acknowledged.await(60, TimeUnit.SECONDS);
      fault.run();
      for (Future<?> client : running) {
        client.get(60, TimeUnit.SECONDS);
      }
      assertThat(busy).isTrue();
    } finally {
      clients.shutdown();
    }
  }

  long transfersSeen() {
    return seen.values().stream().mapToLong(Long::longValue).sum();
  }

  private Void transferUntilGone(
      Customer customer, String command, String counter, long made, CountDownLatch acknowledged)
      throws IOException {
    customer.send(Collections.nCopies(IN_FLIGHT, command).toArray(String[]::new));
    long number = made;
    for (String reply; (reply = customer.reply()) != null; customer.send(command)) {
      assertThat(reply).isEqualTo("made " + ++number);
      seen.merge(counter, number, Math::max);
      acknowledged.countDown();
    }
    return null;
  }

  private Void auditUntilGone(Customer auditor) throws IOException {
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
  Map<String, Long> checkRecovery(Customer auditor) throws IOException {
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
}
