package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Holds players until there are enough for a match. */
final class Lobby implements ManagedObject, Serializable {
  static final String BINDING = "lobby";
  private static final long serialVersionUID = 1;

  private final List<ManagedReference<Player>> waiting = new ArrayList<>();
  private int playersPerMatch;
  private long matchesMade;

  static Lobby get() {
    return (Lobby) AppContext.getDataManager().getBinding(BINDING);
  }

  /** Called at every boot. Whoever was waiting when the server stopped has gone. */
  void open(int playersPerMatch) {
    this.playersPerMatch = playersPerMatch;
    waiting.clear();
  }

  void add(Player player) {
    waiting.add(AppContext.getDataManager().createReference(player));
    if (waiting.size() == playersPerMatch) {
      Match.create("Game" + matchesMade++, waiting.stream().map(ManagedReference::get).toList());
      waiting.clear();
    }
  }

  void remove(Player player) {
    waiting.remove(AppContext.getDataManager().createReference(player));
  }
}
