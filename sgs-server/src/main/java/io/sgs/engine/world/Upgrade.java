package io.sgs.engine.world;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.session.StoredGame;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Upgrades one world to one build of its game. Call {@link #check}, and then {@link #migrate}. */
public final class Upgrade {
  /** Runs a transaction with no time limit until it is durable. */
  public interface Transactions {
    <T> T run(String what, Call.Body<T> body);
  }

  private static final Logger log = QueuedLogger.of(Upgrade.class);

  private final DeclaredPlan plan;
  private final Store store;
  private final StoredWorld world;
  private final Compatibility build;
  private final Progress progress;
  private final byte @Nullable [] clearedBefore;

  private final ClassCheck classes;

  private List<Integer> pending = List.of(); // check() sets it.

  public Upgrade(DeclaredPlan plan, ClassLoader loader, Store store, Progress progress) {
    this.plan = plan;
    this.store = store;
    this.progress = progress;
    world = new StoredWorld(store);
    build = new Compatibility(world, loader, plan.renames());
    clearedBefore = store.read(ClassCheck.KEY).bytes();
    classes = new ClassCheck(world, build);
  }

  public Compatibility build() {
    return build;
  }

  /**
   * Refuses a build that cannot serve the world. It writes nothing.
   *
   * @throws UpgradeException with the reasons
   */
  public void check() {
    check(() -> {});
  }

  /** As {@link #check()}, and runs {@code meanwhile} between the records that it examines. */
  public void check(Runnable meanwhile) {
    pending = pendingMigrations();
    try {
      classes.run(ClassCheck.Cleared.decode(clearedBefore), progress, meanwhile);
    } catch (IOException damaged) {
      throw damaged(damaged);
    }
    classes.outcome();
  }

  /**
   * Checks records that a running server has stored since {@link #check} began.
   *
   * @throws UpgradeException with the reasons
   */
  public void checkWritten(List<Version> written) {
    try {
      classes.examineAll(written);
    } catch (IOException damaged) {
      throw damaged(damaged);
    }
    classes.outcome();
  }

  private static UpgradeException damaged(IOException cause) {
    return new UpgradeException(
        "The world's class descriptions are damaged (%s). Restore a backup."
            .formatted(cause.getMessage()),
        null);
  }

  /** Stores the outcome of the check. The build must write nothing before this transaction. */
  public void noteCheck(Transaction txn) {
    if (isOutcomeNew()) {
      txn.attempt().write(ClassCheck.KEY, classes.outcome().encode());
    }
  }

  private boolean isOutcomeNew() {
    return !Arrays.equals(classes.outcome().encode(), clearedBefore);
  }

  /**
   * Returns the numbers of the migrations that a boot would run.
   *
   * @throws UpgradeException if the build is older than the world, or too far ahead of it
   */
  public List<Integer> pendingMigrations() {
    if (!StoredGame.existsIn(store)) {
      return List.of();
    }
    MigrationState position = position();
    if (position.begun() > plan.lastNumber()) {
      throw new UpgradeException(
          "The world has had migration %d, and this build knows %s. Run the newer build, check sgs.app.upgrades, or restore a backup from before it."
              .formatted(
                  position.begun(),
                  plan.lastNumber() == 0 ? "none" : "them only up to " + plan.lastNumber()),
          null);
    }
    if (position.done() < plan.lastNumber() && plan.step(position.done() + 1) == null) {
      throw new UpgradeException(
          "The world needs migration %d, which this build no longer has. Boot it once with a build that has."
              .formatted(position.done() + 1),
          null);
    }
    return IntStream.rangeClosed(position.done() + 1, plan.lastNumber()).boxed().toList();
  }

  /** Stores the outcome of the check, and runs the pending migrations. */
  public void migrate(Transactions transactions) {
    if (isOutcomeNew()) {
      transactions.run(
          "Noting the check of classes",
          txn -> {
            noteCheck(txn);
            return true;
          });
    }
    for (int number : pending) {
      String name = "Migration " + number;
      MigrationState position = position();
      log.info(position.cursor() == null ? "{} starts." : "{} carries on.", name);
      progress.begin(name);
      while (position.done() < number) {
        position = transactions.run(name, txn -> slice(txn, number));
      }
      log.info("{} is complete.", name);
    }
  }

  /**
   * Warns of mirrored entries that this build cannot send. Call this once the game has started,
   * because records' classes are initialized here, and they may ask for a service's manager.
   */
  public void warnOfUnsendableEntries(Transactions transactions) {
    if (!classes.foundGrownRecord()) {
      return;
    }
    try {
      for (String fault : transactions.run("Sampling mirrored maps", txn -> sampleMaps())) {
        log.warn(
            "Requests that send some entries of mirrored maps will fail. {}. 'sgs store check' examines every entry.",
            fault);
      }
    } catch (RuntimeException failure) {
      // If the engine itself has failed, the rest of the boot finds that out.
      log.warn("Cannot sample the mirrored maps. 'sgs store check' examines every entry.", failure);
    }
  }

  /** Sampling reads the store directly, so it cannot conflict with the players of another node. */
  private List<String> sampleMaps() {
    var faults = new ProblemCounts();
    new MirroredEntries(world, build, faults).sample(store);
    return faults.lines();
  }

  /** Call this in the transaction that creates the world, which needs no migrations. */
  public void skipMigrations(Transaction txn) {
    if (plan.lastNumber() > 0) {
      new MigrationState(plan.lastNumber(), null).write(txn);
    }
  }

  /** The position is read in the transaction, so that no slice can take effect twice. */
  private MigrationState slice(Transaction txn, int number) throws Exception {
    MigrationState before = MigrationState.decode(txn.attempt().read(MigrationState.KEY));
    if (before.done() >= number) {
      return before;
    }
    String cursor =
        requireNonNull(plan.step(number))
            .slice(txn, before.cursor(), new MigrationStep.Context(store, build, progress));
    var after = new MigrationState(cursor == null ? number : number - 1, cursor);
    after.write(txn);
    return after;
  }

  private MigrationState position() {
    return MigrationState.decode(store.read(MigrationState.KEY).bytes());
  }
}
