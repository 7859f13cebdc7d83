package io.sgs.engine.boot;

import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.NullAuthenticator;
import io.sgs.engine.auth.AccountModule;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.session.StoredGame;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.world.Upgrade;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * The game's classes, checked before the store is opened so that a mistake in them touches no data.
 */
public final class Game {

  private final Config config;
  private final GameBuild build;
  private final List<IdentityAuthenticator> authenticators = new ArrayList<>();
  private final List<ServiceClass> services;

  /** Constructs the authenticators. */
  public Game(Config config) {
    this.config = config;
    this.build = new GameBuild(config);
    this.services = ServiceClass.allOf(config);
    LoginSettings.checkNames(config);
    for (String name : config.get(Settings.AUTHENTICATORS)) {
      var type =
          GameClass.load(config, Settings.AUTHENTICATORS.key(), name, IdentityAuthenticator.class);
      authenticators.add(type.create(type.constructor(Properties.class), config.properties()));
    }
    if (authenticators.isEmpty()) {
      authenticators.add(new NullAuthenticator(config.properties()));
    }
  }

  GameBuild build() {
    return build;
  }

  Config config() {
    return config;
  }

  List<IdentityAuthenticator> authenticators() {
    return authenticators;
  }

  List<ServiceClass> services() {
    return services;
  }

  boolean letsAnyoneIn() {
    return authenticators.stream()
        .anyMatch(authenticator -> authenticator.getClass() == NullAuthenticator.class);
  }

  void initializeIfNew(Transaction txn, Upgrade upgrade) throws Exception {
    if (!StoredGame.exists(txn)) {
      upgrade.skipMigrations(txn);
      if (authenticators.get(0) instanceof AccountModule accounts) {
        accounts.worldIsNew();
      }
      build.create(txn);
    }
  }
}
