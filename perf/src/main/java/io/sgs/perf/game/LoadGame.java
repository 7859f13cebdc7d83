package io.sgs.perf.game;

import io.sgs.app.AppListener;
import java.io.Serializable;
import java.util.Properties;

/** What the games share: a world that can be filled before it is played in. */
public abstract class LoadGame implements AppListener, Serializable {
  private static final long serialVersionUID = 1;

  @Override
  public void initialize(Properties properties) {
    WorldFiller.start(properties);
  }
}
