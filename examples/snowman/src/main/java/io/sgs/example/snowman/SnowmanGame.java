package io.sgs.example.snowman;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import java.io.Serializable;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The game's entry point. Logging in is the request to play. */
public final class SnowmanGame implements AppListener, Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_NAME_LENGTH = 100;

  @Override
  public void initialize(Properties props) {
    Lobby.create(Rules.from(props));
    Leaderboard.create();
  }

  @Override
  public void started(Properties props) {
    Lobby.get().setRules(Rules.from(props));
  }

  @Override
  public @Nullable ClientSessionListener loggedIn(ClientSession session) {
    if (session.getName().isBlank() || session.getName().length() > MAX_NAME_LENGTH) {
      session.disconnect("Choose a name of 1 to " + MAX_NAME_LENGTH + " characters.");
      return null;
    }
    var player = new Player(session);
    player.queueUp();
    return player;
  }
}
