package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import java.io.Serializable;
import java.util.Properties;

/** The game's entry point. Logging in is the request to play. */
public final class SnowmanGame implements AppListener, Serializable {
  private static final long serialVersionUID = 1;

  @Override
  public void initialize(Properties props) {
    AppContext.getDataManager().setBinding(Lobby.BINDING, new Lobby());
  }

  @Override
  public void started(Properties props) {
    String players = props.getProperty("numPlayersPerGame", "2");
    if (!players.matches("[1-9][0-9]?")) {
      throw new IllegalArgumentException(
          "numPlayersPerGame is " + players + ". Give a number from 1 to 99.");
    }
    Lobby.get().open(Integer.parseInt(players));
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    var player = new Player(session);
    Lobby.get().add(player);
    return player;
  }
}
