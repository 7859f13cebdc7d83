package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedObject;
import io.sgs.engine.boot.Node;
import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.store.RocksBackups;
import io.sgs.engine.txn.Owner;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BackupTest {
  private static final int ACCOUNTS = 200;

  static final class Account implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    long gold = 1000;
    long payments;

    static Account numbered(int number) {
      return (Account) AppContext.getDataManager().getBinding("account." + number);
    }
  }

  public static final class Bank implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties props) {
      for (int number = 0; number < ACCOUNTS; number++) {
        AppContext.getDataManager().setBinding("account." + number, new Account());
      }
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return null;
    }
  }

  @TempDir Path folder;

  @BeforeEach
  void writeFile() throws IOException {
    Files.writeString(
        folder.resolve("app.properties"),
        "sgs.app.name=Bank\nsgs.net.address=127.0.0.1\nsgs.net.port=0\nsgs.app.listener="
            + Bank.class.getName());
  }

  @Test
  void backupsUnderTransferLoadRestoreWithTheTotalConserved() throws Exception {
    var acknowledged = new AtomicLong();
    var paid = new Semaphore(0);
    var stop = new AtomicBoolean();
    var before = new long[3];
    ExecutorService payers = Executors.newCachedThreadPool();
    try (Node node = Node.start(config("data", "sgs.admin.port", "0"))) {
      var running = new ArrayList<Future<?>>();
      for (int i = 0; i < 8; i++) {
        running.add(
            payers.submit(
                () -> {
                  while (!stop.get()) {
                    call(node, txn -> transfer());
                    acknowledged.incrementAndGet();
                    paid.release();
                  }
                }));
      }
      for (int i = 0; i < before.length; i++) {
        paid.drainPermits();
        assertThat(paid.tryAcquire(200, 60, TimeUnit.SECONDS)).isTrue();
        before[i] = acknowledged.get();
        // The last is the command line's, through the admin port.
        String made = i < before.length - 1 ? node.backUp().toString() : store(0, "backup");
        assertThat(made).contains("Backup " + (i + 1) + " of");
      }
      stop.set(true);
      for (Future<?> payer : running) {
        payer.get();
      }
    } finally {
      payers.shutdown();
    }
    for (int i = 0; i < before.length; i++) {
      Config copy = config("copy" + i);
      new RocksBackups(folder.resolve("backups")).restore(i + 1, Stores.options(copy), false);
      try (Node node = Node.start(copy)) {
        assertThat(sum(node, account -> account.gold)).isEqualTo(1000L * ACCOUNTS);
        assertThat(sum(node, account -> account.payments)).isGreaterThanOrEqualTo(before[i]);
      }
    }
  }

  @Test
  void aRestoreNeverCostsTheWorldThatIsThere() throws Exception {
    Node.start(config("data")).close();
    assertThat(store(0, "backup")).contains("Backup 1 of");
    try (Node node = Node.start(config("data"))) {
      call(node, txn -> transfer());
      assertThat(store(1, "backup")).contains("Stop it first", "sgs.admin.port");
    }
    assertThat(store(1, "restore")).contains("--replace");
    assertThat(store(0, "restore", "--replace")).contains("verified", "world.replaced-");

    damageTables(folder.resolve("backups"));
    assertThat(store(1, "restore", "--replace")).contains("nothing was changed");
    try (Node node = Node.start(config("data"))) {
      assertThat(sum(node, account -> account.payments)).isZero();
      Files.delete(folder.resolve("backups/sgs-backups"));
      assertThatThrownBy(node::backUp).hasMessageContaining("holds other files");
    }
    damageTables(folder.resolve("data/world"));
    assertThat(store(1, "check")).contains("restore a backup");
  }

  private static boolean transfer() {
    Account payer = Account.numbered(ThreadLocalRandom.current().nextInt(ACCOUNTS));
    payer.gold -= 3;
    payer.payments++;
    Account.numbered(ThreadLocalRandom.current().nextInt(ACCOUNTS)).gold += 3;
    return true;
  }

  private static long sum(Node node, ToLongFunction<Account> field) {
    return call(
        node,
        txn -> IntStream.range(0, ACCOUNTS).mapToObj(Account::numbered).mapToLong(field).sum());
  }

  private static <T> T call(Node node, Call.Body<T> body) {
    return node.engine().call(new Call<>("A test's transaction", Owner.SYSTEM, false, body));
  }

  private static void damageTables(Path under) throws IOException {
    try (Stream<Path> files = Files.walk(under)) {
      for (Path table : files.filter(file -> file.toString().endsWith(".sst")).toList()) {
        byte[] bytes = Files.readAllBytes(table);
        bytes[20]++;
        Files.write(table, bytes);
      }
    }
  }

  private Config config(String root, String... keysAndValues) {
    var overrides = new Properties();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      overrides.setProperty(keysAndValues[i], keysAndValues[i + 1]);
    }
    overrides.setProperty("sgs.app.root", root);
    return Config.load(folder.resolve("app.properties"), overrides);
  }

  private String store(int status, String... arguments) throws Exception {
    var all = new ArrayList<>(List.of(arguments));
    all.add("app.properties");
    try (Child child = Child.sgs(folder, "store", all.toArray(String[]::new))) {
      List<String> output = child.output();
      assertThat(child.exitStatus()).as("%s %s", output, child.errors()).isEqualTo(status);
      return output + " " + child.errors();
    }
  }
}
