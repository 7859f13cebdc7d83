package io.sgs.simulation;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Setting;
import io.sgs.engine.config.Settings;
import io.sgs.simulation.game.SimulatedGame;
import io.sgs.simulation.game.SlowAuthenticator;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Layers;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Settings so small that a short run meets its limits, and now and then roomy ones. */
final class SmallLimits {
  private SmallLimits() {}

  static Config choose(Dice dice, Layers layers) {
    var settings = new Properties();
    BiConsumer<Setting<?>, Object> set =
        (setting, value) -> settings.setProperty(setting.key(), value.toString());
    set.accept(Settings.APP_NAME, "Simulation");
    set.accept(Settings.APP_LISTENER, SimulatedGame.class.getName());
    if (dice.chance(0.5)) {
      set.accept(Settings.AUTHENTICATORS, SlowAuthenticator.class.getName());
    }
    set.accept(Settings.LOGIN_REPLACES, dice.chance(0.5));
    set.accept(Settings.LOGIN_THREADS, dice.between(1, 2));
    set.accept(Settings.LOGIN_QUEUE, dice.between(6, 10));
    set.accept(Settings.LOGIN_TIMEOUT, dice.between(1, 10) + " s");
    set.accept(Settings.TASK_THREADS, dice.between(1, 4));
    set.accept(Settings.TASK_TIMEOUT, dice.spread(1, 500) + " ms");
    set.accept(Settings.SHUTDOWN_TIMEOUT, dice.spread(1, 5000) + " ms");
    set.accept(Settings.JOB_THREADS, dice.between(1, 8));
    set.accept(Settings.JOB_STUCK_MAX, dice.between(1, 8));
    set.accept(Settings.NET_THREADS, dice.between(1, 2));
    set.accept(Settings.NET_PARTIAL_TIMEOUT, dice.between(1, 10) + " s");
    set.accept(Settings.OUTBOX_GRACE, dice.spread(1, 10_000) + " ms");
    set.accept(Settings.RESUME_GRACE, dice.spread(1000, 30_000) + " ms");
    set.accept(Settings.RESUME_BACKLOG, bytes(dice, 1));
    // The defaults of these follow the heap, which must not change a run.
    set.accept(Settings.TASK_SIZE_MAX, "64 MiB");
    set.accept(Settings.DATA_CACHE, dice.chance(0.7) ? 16 << 20 : dice.spread(100, 50_000));
    set.accept(Settings.DATA_PENDING, bytes(dice, 1));
    set.accept(Settings.INBOX_SIZE, bytes(dice, 1));
    set.accept(Settings.INBOX_BUDGET, bytes(dice, 100));
    set.accept(Settings.OUTBOX_SIZE, bytes(dice, 100));
    set.accept(Settings.OUTBOX_BUDGET, bytes(dice, 4000));
    set.accept(Settings.NET_PARTIAL_BUDGET, bytes(dice, 2000));
    set.accept(Settings.RESUME_BUDGET, dice.chance(0.5) ? 16 << 20 : bytes(dice, 500));
    set.accept(Settings.ROOMS_CHECKPOINT, dice.spread(10, 3000) + " ms");
    // The load is a share of the machine's cores, which must not change a run.
    set.accept(Settings.ROOMS_LOAD_MAX, 1000);
    if (layers.records() || layers.rooms()) {
      // The rules that explain a dropped client do not count the bytes of these layers.
      Stream.of(
              Settings.OUTBOX_SIZE,
              Settings.OUTBOX_BUDGET,
              Settings.RESUME_BACKLOG,
              Settings.RESUME_BUDGET)
          .forEach(limit -> set.accept(limit, "1 GiB"));
    }
    return Config.of(settings);
  }

  private static long bytes(Dice dice, long least) {
    return dice.chance(0.4) ? 16 << 20 : dice.spread(least, 50_000);
  }
}
