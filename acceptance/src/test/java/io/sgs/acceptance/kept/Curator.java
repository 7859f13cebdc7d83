package io.sgs.acceptance.kept;

import io.sgs.app.UpgradePlan;
import io.sgs.app.Upgrades;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityImpl;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.kernel.KernelRunnable;
import io.sgs.kernel.TransactionScheduler;
import io.sgs.service.DataService;
import io.sgs.service.Service;
import io.sgs.service.TransactionProxy;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.Semaphore;

/** Sets a museum's server up, and as its service lets a test run transactions in the latest one. */
public final class Curator implements Service {
  static final Semaphore dropped = new Semaphore(0);

  private static final ThreadLocal<Boolean> atWork = ThreadLocal.withInitial(() -> false);

  private static volatile TransactionScheduler scheduler;
  private static volatile TransactionProxy proxy;

  @SuppressWarnings("StaticAssignmentInConstructor") // The server constructs it, and tests need it.
  public Curator(Properties settings, ComponentRegistry components, TransactionProxy transactions) {
    scheduler = components.getComponent(TransactionScheduler.class);
    proxy = transactions;
  }

  /** Writes the properties file of a museum in this folder, with these lines overriding. */
  static Path settings(Path folder, String... more) throws IOException {
    return Files.writeString(
        folder.resolve("app.properties"),
        """
        sgs.app.name=Museum
        sgs.app.listener=io.sgs.acceptance.kept.Museum
        sgs.app.services=io.sgs.acceptance.kept.Curator,io.sgs.acceptance.kept.Watchman
        sgs.app.authenticators=password
        sgs.auth.password.hash.passes=1
        sgs.net.address=127.0.0.1
        sgs.net.port=0
        sgs.resume.grace=1 h
        sgs.task.timeout=30 s
        """
            + String.join("\n", more));
  }

  /** Runs a transaction for ann, and waits until it is durable. */
  static void run(Runnable transaction) throws Exception {
    runFor(new IdentityImpl("ann"), transaction);
  }

  static void runFor(Identity owner, Runnable transaction) throws Exception {
    scheduler.runTask(
        new KernelRunnable() {
          @Override
          public String getBaseTaskType() {
            return "curator";
          }

          @Override
          public void run() {
            atWork.set(true);
            try {
              transaction.run();
            } finally {
              atWork.remove();
            }
          }
        },
        owner);
  }

  /** Whether this thread is in a transaction of {@link #run}. */
  static boolean isAtWork() {
    return atWork.get();
  }

  /** An identity of the game's own class, which is stored whole with its tasks. */
  record Docent(String name) implements Identity, Serializable {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public void notifyLoggedIn() {}

    @Override
    public void notifyLoggedOut() {}
  }

  static Identity owner() {
    return proxy.getCurrentOwner();
  }

  static DataService data() {
    return proxy.getService(DataService.class);
  }

  @Override
  public String getName() {
    return "curator";
  }

  @Override
  public void ready() {}

  @Override
  public void shutdown() {}

  /** Declares migrations 1 to {@code last}, which each note their run in the diary. */
  private static void declare(UpgradePlan plan, int last) {
    for (int number = 1; number <= last; number++) {
      String note = "migration " + number;
      plan.migrate(
          number,
          cursor -> {
            Museum.diary().add(note);
            return null;
          });
    }
  }

  public static final class OneMigration implements Upgrades {
    @Override
    public void declare(UpgradePlan plan) {
      Curator.declare(plan, 1);
    }
  }

  public static final class TwoMigrations implements Upgrades {
    @Override
    public void declare(UpgradePlan plan) {
      Curator.declare(plan, 2);
    }
  }
}
