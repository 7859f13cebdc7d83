package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import java.io.Serializable;
import java.time.Duration;
import java.util.Properties;

/**
 * Fills the world, a slice to a transaction, with objects and timers that nobody uses, and with the
 * accounts of a large bank or the players of a large leaderboard.
 */
public final class WorldFiller implements Task, Serializable {
  public static final String OBJECTS_KEY = "load.objects";
  public static final String TIMERS_KEY = "load.timers";

  private static final long serialVersionUID = 1;
  private static final int MAX_SLICE = 2000;
  private static final long YEAR_MILLIS = Duration.ofDays(365).toMillis();

  // Not game state: it tells the harness, through the hosting process, how far the filling is.
  private static volatile long committed;

  private final long objects;
  private final long timers;
  private final int accounts;
  private final Opener opener;
  private long made;

  private WorldFiller(long objects, long timers, int accounts, Opener opener) {
    this.objects = objects;
    this.timers = timers;
    this.accounts = accounts;
    this.opener = opener;
  }

  public static void start(Properties properties) {
    start(properties, new BankAccounts());
  }

  public static void start(Properties properties, Opener opener) {
    long objects = Long.parseLong(properties.getProperty(OBJECTS_KEY, "0"));
    long timers = Long.parseLong(properties.getProperty(TIMERS_KEY, "0"));
    int accounts = TransferGame.openedLater(TransferGame.accounts(properties));
    if (objects + timers + accounts > 0) {
      AppContext.getTaskManager().scheduleTask(new WorldFiller(objects, timers, accounts, opener));
    }
  }

  /** How many objects, timers and accounts this process has committed. */
  public static long progress() {
    return committed;
  }

  @Override
  public void run() {
    committed = made;
    long total = objects + timers + accounts;
    if (made == total) {
      return;
    }
    TaskManager tasks = AppContext.getTaskManager();
    long sliceEnd = Math.min(total, made + MAX_SLICE);
    do {
      if (made < objects) {
        AppContext.getDataManager().createReference(new Boulder(made));
      } else if (made < objects + timers) {
        tasks.scheduleTask(new Anniversary(), YEAR_MILLIS + made);
      } else {
        opener.open((int) (made - objects - timers));
      }
    } while (++made < sliceEnd && tasks.shouldContinue());
    tasks.scheduleTask(this);
  }

  /** Opens one account of a game. */
  public interface Opener extends Serializable {
    void open(int number);
  }

  private record BankAccounts() implements Opener {
    @Override
    public void open(int number) {
      Account.open(number);
    }
  }

  private record Boulder(long position) implements ManagedObject, Serializable {}

  private static final class Anniversary implements Task, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void run() {}
  }
}
