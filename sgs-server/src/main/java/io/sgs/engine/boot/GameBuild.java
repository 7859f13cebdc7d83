package io.sgs.engine.boot;

import io.sgs.app.AppListener;
import io.sgs.app.Upgrades;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.session.StoredGame;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.world.DeclaredPlan;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.slf4j.Logger;

/** What a reload replaces: the game's classes, its upgrade plan and its own settings. */
public final class GameBuild {
  private static final Logger log = QueuedLogger.of(GameBuild.class);

  private final Config config;
  private final DeclaredPlan plan;
  private final Constructor<? extends AppListener> listener;

  /** Throws a {@link BootException} if the listener or the plan is unfit. */
  public GameBuild(Config config) {
    this.config = config;
    var listenerClass =
        GameClass.load(
            config,
            Settings.APP_LISTENER.key(),
            config.get(Settings.APP_LISTENER),
            AppListener.class);
    if (!Serializable.class.isAssignableFrom(listenerClass.type())) {
      throw new BootException(
          "The listener %s cannot be stored. Make it implement Serializable."
              .formatted(listenerClass.type().getName()));
    }
    this.listener = listenerClass.constructor();
    this.plan = planOf(config);
  }

  /** Asks the game for its renames and migrations. */
  public static DeclaredPlan planOf(Config config) {
    String name = config.get(Settings.APP_UPGRADES).orElse(null);
    if (name == null) {
      return DeclaredPlan.of(none -> {}, config.classLoader());
    }
    var type = GameClass.load(config, Settings.APP_UPGRADES.key(), name, Upgrades.class);
    Upgrades upgrades = type.create(type.constructor());
    try {
      return DeclaredPlan.of(upgrades, config.classLoader());
    } catch (RuntimeException | LinkageError failure) {
      throw new BootException(
          "declare() of %s, named by %s, failed: %s. Correct it."
              .formatted(name, type.key(), BootException.quote(failure)),
          failure);
    }
  }

  DeclaredPlan plan() {
    return plan;
  }

  Config config() {
    return config;
  }

  void create(Transaction txn) throws Exception {
    AppListener game = construct();
    StoredGame.store(txn, game);
    txn.runs(game);
    game.initialize(config.properties());
  }

  void started(Transaction txn) {
    AppListener game = StoredGame.get(txn);
    if (game.getClass() != listener.getDeclaringClass()) {
      log.warn(
          "sgs.app.listener is {}, but the world in {} was created by {}, which goes on serving it. Set sgs.app.root to an empty folder for a new world.",
          listener.getDeclaringClass().getName(),
          config.get(Settings.APP_ROOT),
          game.getClass().getName());
    }
    game.started(config.properties());
  }

  private AppListener construct() throws Exception {
    try {
      return listener.newInstance();
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause() instanceof Exception cause ? cause : thrown;
    }
  }
}
