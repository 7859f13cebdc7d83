package io.sgs.example.skirmish;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.RoomRefusedException;
import io.sgs.rooms.Rooms;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds each player a match. A match opens for its first player, and closes after its last. */
public final class Lobby implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String BINDING = "skirmish.lobby";

  /** Asks for a seat. A player who has one keeps it. */
  public record Play() implements Request<Void> {}

  /** Asks to watch the match of a player, or with null, the newest match. */
  public record Watch(@Nullable String player) implements Request<Void> {}

  /** The matches with a free seat. Full ones are left out, so that a busy lobby stays small. */
  private final Set<RoomHandle> vacant = new LinkedHashSet<>();

  private @Nullable RoomHandle newest;
  private int matchSeconds;

  private Lobby() {}

  static void create() {
    AppContext.getDataManager().setBinding(BINDING, new Lobby());
  }

  static Lobby forUpdate() {
    return (Lobby) AppContext.getDataManager().getBindingForUpdate(BINDING);
  }

  void setMatchSeconds(int seconds) {
    matchSeconds = seconds;
  }

  void seat(String player) {
    RoomHandle present = Rooms.of(player);
    if (present != null && present.isOpen() && present.players().contains(player)) {
      return;
    }
    RoomHandle match = vacant.stream().filter(RoomHandle::isOpen).findFirst().orElseGet(this::open);
    match.seat(player);
    if (match.players().size() == Arena.PLAYERS) {
      vacant.remove(match);
    }
  }

  private RoomHandle open() {
    try {
      RoomHandle match = Rooms.open(new Arena(matchSeconds));
      match.setListener(new MatchListener());
      vacant.add(match);
      newest = match;
      return match;
    } catch (RoomRefusedException full) {
      throw new Refusal("full", "The server is full. Try again in a minute.");
    }
  }

  void watch(String spectator, @Nullable String player) {
    // Leaving comes first, because it may close the very match that was asked for.
    leave(spectator);
    RoomHandle match = player == null ? newest : Rooms.of(player);
    if (match == null || !match.isOpen()) {
      throw new Refusal("no_match", "There is no match to watch.");
    }
    match.spectate(spectator);
  }

  void leave(String player) {
    RoomHandle match = Rooms.of(player);
    if (match == null || !match.isOpen()) {
      return;
    }
    match.remove(player);
    if (match.players().isEmpty()) {
      match.close();
    } else if (match.players().size() < Arena.PLAYERS) {
      vacant.add(match);
    }
  }

  void forget(RoomHandle match) {
    vacant.remove(match);
  }
}
